// Two quiet sounds, made on the spot so that there is nothing to download.
const STALE_MS = 1000;
let audio;

const isWanted = () => document.documentElement.dataset.sound !== "off";
export const isBlocked = () => isWanted() && audio?.state !== "running";

// Safari and Firefox let a page make sound only once it has been touched itself: the page that led to it does not count.
export async function wake() {
  if (!isWanted() || navigator.userActivation?.hasBeenActive === false) return false;
  audio ??= new AudioContext();
  if (audio.state !== "running") await audio.resume().catch(() => {}); // this waits for the touch
  return !isBlocked();
}
// Every time, as an iPhone stops the sound again when it locks.
for (const gesture of ["click", "keydown"]) addEventListener(gesture, wake, { capture: true });

async function note(hertz, after, seconds, volume) {
  const askedAt = Date.now();
  if (!(await wake()) || Date.now() - askedAt > STALE_MS) return;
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
