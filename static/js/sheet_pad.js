// A keeper's form: steppers, the running count, and a draft that outlasts a reload. The server judges what is sent.
const DOUBLE_TAP_MS = 600;
export const pad = document.getElementById("pad");
let typed = {}; // by field: only what the keeper has set
let drawnAt = -Infinity;
let isSending = false;

export const isInUse = () => isSending || Object.keys(typed).length > 0 || pad.querySelector(".errorlist") !== null;

const fields = () => pad.querySelector("[data-draft]");
const boxOf = (row) => row.querySelector("input, select");
const shownRows = (counts) => [...counts.querySelectorAll(".count-row:not([hidden])")];
const sumOf = (boxes) => boxes.reduce((sum, box) => sum + Number(box.value.replace(/\D/g, "")), 0);

// Storage can be full, or switched off.
function withStorage(use) {
  try {
    return fields() && use(`sheet/${fields().dataset.draft}`);
  } catch {
    return null;
  }
}

function saveDraft() {
  const token = fields().hasAttribute("data-keeps-token") ? { token: pad.elements.token.value } : {};
  const draft = { about: fields().dataset.about, typed: { ...typed, ...token } };
  withStorage((key) => localStorage.setItem(key, JSON.stringify(draft)));
}

const dropDraft = () => withStorage((key) => localStorage.removeItem(key));

function restoreDraft() {
  const draft = withStorage((key) => JSON.parse(localStorage.getItem(key)));
  typed = draft && draft.about === fields().dataset.about ? draft.typed : {};
  for (const [name, value] of Object.entries(typed)) {
    const field = pad.elements[name];
    if (!field || (field.options && ![...field.options].some((option) => option.value === value))) continue;
    field.value = value;
    if (value && field.closest?.("details")) field.closest("details").open = true;
  }
}

// A blind contract stands for its side's bids, and a side that bid nil counts its books seat by seat.
function showWhatApplies() {
  if (!pad.querySelector("[data-counts=bids]")) return;
  for (const row of pad.querySelectorAll(".count-row")) {
    const { colour: side, kind } = row.dataset;
    const isBlind = Boolean(pad.elements[`blind_${side}`]?.value);
    const bids = [...pad.querySelectorAll(`[data-counts=bids] [data-colour="${side}"] select`)];
    const hasNil = !isBlind && bids.some((bid) => bid.value.endsWith("nil"));
    row.hidden = kind === "bid" ? isBlind : (kind === "side") === hasNil;
  }
}

// The last count is what is left, once all the others have been set. A nil is never broken by arithmetic.
function follow(counts) {
  const rows = shownRows(counts);
  const others = rows.map(boxOf);
  const last = others.pop();
  const left = counts.dataset.most - sumOf(others);
  const areSet = others.every((box) => box.name in typed && box.value !== "");
  if (areSet && left >= 0 && !(last.name in typed) && rows.at(-1).dataset.kind !== "nil") last.value = left;
}

function count() {
  showWhatApplies();
  for (const counts of pad.querySelectorAll("[data-counts]")) {
    if (counts.hasAttribute("data-follows")) follow(counts);
    const sum = sumOf([...shownRows(counts).map(boxOf), ...counts.querySelectorAll(".extras select")]);
    const output = counts.querySelector("output");
    output.value = output.dataset.text.replace("{count}", sum);
    if (counts.dataset.counts === "books") output.className = sum === Number(counts.dataset.most) ? "right" : "wrong";
    for (const box of counts.querySelectorAll(".count-row select")) box.classList.toggle("word", isNaN(box.value));
  }
}

function step(button) {
  const row = button.closest(".count-row");
  const box = boxOf(row);
  const by = Number(button.dataset.steps);
  const within = (value, most) => Math.max(0, Math.min(value, most));
  if (box.options) box.selectedIndex = within(box.selectedIndex + by, box.length - 1);
  else box.value = within(Math.round(Number(box.value)) + by, box.max);
  box.dispatchEvent(new Event("input", { bubbles: true }));
  const said = box.options ? box.selectedOptions[0].text : box.value;
  document.getElementById("stepped").textContent = `${row.querySelector("bdi").textContent} ${said}`;
}

function setUp() {
  for (const button of pad.querySelectorAll("[data-steps]")) button.hidden = false;
  if (!pad.querySelector(".errorlist")) restoreDraft();
  else if (fields()) saveDraft();
  count();
}

function showUnsent() {
  pad.querySelector("[data-unsent]").hidden = false;
  fields().inert = true; // or a retry could send what is half changed
}

if (pad) {
  pad.addEventListener("click", ({ target }) => {
    if (target.matches("[data-steps]")) step(target);
    if (target.matches("[data-discards]")) dropDraft();
  });
  pad.addEventListener("focusin", ({ target }) => target.type === "number" && target.select());
  pad.addEventListener("input", ({ target }) => {
    typed[target.name] = target.value;
    pad.querySelector(".errorlist")?.remove(); // it was about what stood there before
    saveDraft();
    count();
  });

  // The next form's button is drawn where the last one's was, so the second tap of two would send it as it stands.
  pad.addEventListener("click", (event) => {
    const isTooSoon = !isInUse() && performance.now() - drawnAt < DOUBLE_TAP_MS;
    if (isTooSoon && event.target.closest(".send")) event.preventDefault();
  });
  pad.addEventListener("htmx:beforeRequest", ({ target }) => (isSending ||= target === pad));
  pad.addEventListener("lost", showUnsent);
  pad.addEventListener("htmx:beforeOnLoad", ({ target, detail: { xhr } }) => {
    if (target !== pad || xhr.status >= 500) return;
    isSending = false;
    if (xhr.status < 400) dropDraft(); // a refusal's form saves it again
    else location.reload(); // the sheet is gone, or the login has changed
  });
  pad.addEventListener("htmx:afterSwap", ({ target, detail }) => {
    if (target !== pad) return;
    drawnAt = performance.now();
    setUp();
    if (!pad.contains(detail.requestConfig.elt) && detail.requestConfig.elt.isConnected) return; // it came unasked
    const fault = pad.querySelector(".errorlist");
    (fault ? pad.querySelector(".send button") : pad.querySelector("h2, button"))?.focus({ preventScroll: !fault });
    if (!fault) scrollTo(0, 0);
  });
  setUp();
}
