// A hall's desk and results, by keyboard. The server decides everything: this moves the focus, and guards what is typed.
(() => {
  const hasKeyboard = matchMedia("(pointer: fine)").matches; // on a phone, the focus would bring up one that hides the page
  const TEXT = "input[type=text]";

  function startIn(form, options) {
    // A warning comes first, or the next names in the queue, typed without looking up, would confirm it.
    const places = [".undone", "[aria-invalid]", TEXT, ".button"];
    places.map((place) => form.querySelector(place)).find(Boolean)?.focus(options);
  }

  const start = document.querySelector("[data-starts-here]");
  if (start && (hasKeyboard || location.hash === `#${start.id}`)) {
    // A link to part of the page takes the focus away once the page has loaded.
    if (location.hash) addEventListener("pageshow", () => startIn(start, { preventScroll: true }));
    else startIn(start, { preventScroll: true });
  }

  const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();
  document.addEventListener("input", ({ target }) => {
    const list = target.dataset.filters;
    if (!list) return;
    const rows = [...document.getElementById(list).children];
    for (const row of rows) row.hidden = !plain(row.querySelector("[data-sought]").textContent).includes(plain(target.value));
    document.getElementById(`${list}-none`).hidden = rows.some((row) => !row.hidden);
  });

  document.addEventListener("keydown", (event) => {
    const isW = event.key?.toLowerCase() === "w" && !(event.ctrlKey || event.metaKey || event.altKey);
    if (!isW || !event.target.matches(`.game-side > ${TEXT}`)) return;
    event.preventDefault();
    event.target.parentElement.querySelector(".won input").click();
  });

  function set(field, values) {
    Object.assign(field, values).dispatchEvent(new Event("input", { bubbles: true }));
  }

  document.addEventListener("change", ({ target }) => {
    if (!target.matches(".won :checked")) return;
    for (const box of target.closest(".game").querySelectorAll(".won :checked")) if (box !== target) set(box, { checked: false });
  });

  document.addEventListener("click", ({ target }) => {
    const field = document.getElementById(target.dataset.negates);
    if (!field) return;
    set(field, { value: /^\s*[-−]/.test(field.value) ? field.value.replace(/^\s*[-−]/, "") : `-${field.value}` });
    field.focus();
    field.setSelectionRange(field.value.length, field.value.length);
  });

  const round = document.getElementById("round");
  if (!round) return;
  const unsent = document.getElementById("unsent");

  // An answer gives back what was typed when it was asked for. This keeps what has been typed since.
  const since = new Map();
  round.addEventListener("input", ({ target: { id, value, checked } }) => since.set(id, { value, checked }));
  round.parentElement.addEventListener("htmx:beforeRequest", () => since.clear());

  round.parentElement.addEventListener("htmx:afterRequest", ({ detail: { elt, xhr, successful } }) => {
    if ([403, 404].includes(xhr.status) || (successful && xhr.responseURL.split("?")[0] !== location.origin + location.pathname)) {
      return location.reload(); // the link was ended, or the director logged out: the page will say so
    }
    for (const [id, values] of since) Object.assign(document.getElementById(id) ?? {}, values);
    if (elt !== round) return;
    unsent.hidden = Boolean(successful);
    if (since.size && successful) return;
    const fault = round.querySelector("[aria-invalid]");
    if (successful && (hasKeyboard || fault)) startIn(round, { preventScroll: true });
    if (fault && successful) fault.scrollIntoView({ block: "nearest" });
    else scrollTo(0, 0);
  });
})();
