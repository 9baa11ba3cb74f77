// Two quiet sounds, made on the spot so that there is nothing to download.
let audio;

// A browser lets a page make sound only once someone has touched it, or the page that led to it.
function wake() {
  if (document.documentElement.dataset.sound === "off" || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
  return audio;
}
for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, wake, { once: true });

function note(hertz, after, seconds, volume) {
  if (!wake()) return;
  const start = audio.currentTime + after;
  const tone = new OscillatorNode(audio, { frequency: hertz });
  const level = new GainNode(audio, { gain: 0 });
  level.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + 0.008);
  level.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
  tone.connect(level).connect(audio.destination);
  tone.start(start);
  tone.stop(start + seconds);
}

export function chime() {
  note(660, 0, 0.35, 0.08);
  note(880, 0.12, 0.5, 0.08);
}

export function tick() {
  note(190, 0, 0.07, 0.12);
}
