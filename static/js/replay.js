// Moves the replay's slider, by button, key or autoplay. The form then fetches that moment.
(() => {
  const AUTOPLAY_MS = 900;
  const KEYS = {
    ArrowLeft: ["cards", -1], ArrowRight: ["cards", 1],
    ArrowUp: ["tricks", -1], ArrowDown: ["tricks", 1],
    PageUp: ["hands", -1], PageDown: ["hands", 1],
    Home: ["ends", -1], End: ["ends", 1],
  };
  const form = document.getElementById("stepper");
  const slider = form.elements.at;
  const autoplay = document.getElementById("autoplay");
  // A replay that only its own player may see yet has neither of these.
  const playFrom = document.getElementById("play-from");
  const link = document.getElementById("moment-link");
  const stops = { ...JSON.parse(form.dataset.stops), ends: [] };
  const last = Number(slider.max);
  let timer;

  function step(by, way) {
    const at = slider.valueAsNumber;
    if (by === "cards") slider.value = at + way;
    else if (way > 0) slider.value = stops[by].find((stop) => stop > at) ?? last;
    else slider.value = stops[by].findLast((stop) => stop < at) ?? 0;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function play(on) {
    clearTimeout(timer);
    autoplay.setAttribute("aria-pressed", on && slider.valueAsNumber < last);
    if (!on || slider.valueAsNumber === last) return;
    step("cards", 1);
    const at = slider.valueAsNumber;
    const linger = stops.hands.includes(at + 1) ? 4 : stops.tricks.includes(at) ? 1.7 : 1;
    timer = setTimeout(() => play(true), AUTOPLAY_MS * linger);
  }

  const toggle = () => play(autoplay.getAttribute("aria-pressed") !== "true");

  form.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (button === autoplay) return toggle();
    if (button || target === slider) play(false);
    if (button?.dataset.by) step(button.dataset.by, Number(button.dataset.way));
  });

  document.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || event.target.closest("dialog, select")) return;
    if (event.key in KEYS) {
      play(false);
      step(...KEYS[event.key]);
    } else if (event.key === " " && !event.target.closest("button")) toggle();
    else return;
    event.preventDefault();
  });

  form.addEventListener("input", () => {
    if (!playFrom) return;
    const { at, seat } = playFrom.elements;
    at.value = slider.value;
    seat.value = form.elements.seat.value || seat.querySelector("[selected]").value;
  });

  form.addEventListener("lost", () => play(false));

  form.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.xhr.status >= 400 && detail.xhr.status < 500) location.reload(); // the page then says why
    if (!detail.successful) return;
    const address = new URL(detail.pathInfo.finalRequestPath, location.href);
    if (!address.searchParams.get("seat")) address.searchParams.delete("seat");
    history.replaceState(null, "", address);
    if (link) link.value = address;
  });
})();
