// Small behaviours that any page can ask for with an attribute.
document.addEventListener("click", async ({ target }) => {
  const COPIED_MS = 2000;
  const opener = target.closest("[data-opens]");
  if (opener) {
    const dialog = document.getElementById(opener.dataset.opens);
    dialog.showModal();
    dialog.dispatchEvent(new Event("opened"));
  }

  const copier = target.closest("[data-copies]");
  if (copier) {
    const field = document.getElementById(copier.dataset.copies);
    field.select();
    // The clipboard API needs HTTPS, which a site on a home network does not have.
    const written = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
    if (!(written || document.execCommand("copy")) || copier.textContent === copier.dataset.done) return;
    const label = copier.textContent;
    copier.textContent = copier.dataset.done;
    setTimeout(() => (copier.textContent = label), COPIED_MS);
  }
});

// A click on a dialog's backdrop closes it.
document.addEventListener("click", ({ target, clientX, clientY }) => {
  if (!(target instanceof HTMLDialogElement)) return;
  const { left, right, top, bottom } = target.getBoundingClientRect();
  if (clientX < left || clientX > right || clientY < top || clientY > bottom) target.close();
});

// A form that the server redraws keeps its choices in the address, so that Back and a reload draw it as it was left.
document.addEventListener("change", ({ target: { form } }) => {
  if (!form?.querySelector("[data-keeps-choices]")) return;
  const choices = new URLSearchParams(new FormData(form));
  choices.delete("csrfmiddlewaretoken");
  for (const { name } of form.querySelectorAll("[type=checkbox]:enabled:not(:checked)")) choices.set(name, "");
  for (const { name } of form.querySelectorAll("[data-once]")) choices.delete(name);
  history.replaceState(null, "", `?${choices}`);
  form.querySelector(".errorlist.nonfield")?.remove(); // it was about the choices as they were sent
});

// The browser cannot point out a bad value in a part that is folded.
document.addEventListener("invalid", ({ target }) => {
  for (let fold = target.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
}, { capture: true });

// Back to a question shows the answer that it was given.
document.addEventListener("click", ({ target }) => {
  const answer = target.closest("[data-back-to]");
  if (!answer) return;
  history.replaceState(null, "", answer.dataset.backTo);
  document.querySelector("[data-back-to][aria-current]")?.removeAttribute("aria-current");
  answer.setAttribute("aria-current", "true");
});

// A tick that agrees to overwrite something is not brought back by Back.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) for (const box of document.querySelectorAll("[data-once]")) box.checked = false;
});

// A choice of time zone that the person has not made yet starts at the device's own.
for (const select of document.querySelectorAll("select[data-guess-zone]")) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if ([...select.options].some((option) => option.value === zone)) select.value = zone;
}

// A row that scrolls sideways starts with its current part in view. scrollIntoView would move the page too.
for (const part of document.querySelectorAll("[data-scroll-to]")) {
  const row = part.parentElement;
  row.scrollLeft += Math.max(0, part.getBoundingClientRect().right - row.getBoundingClientRect().right);
}

navigator.serviceWorker?.register("/service-worker.js").catch(() => {}); // the site works without it

// The offline page is the same for everyone, so it reads the theme from the device.
function keepTheme() {
  try {
    localStorage.setItem("theme", document.documentElement.dataset.theme);
  } catch {} // the browser keeps no site data
}
keepTheme();
document.addEventListener("change", keepTheme);
