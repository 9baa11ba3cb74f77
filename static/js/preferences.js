// A preference takes effect as it is chosen: styles and scripts read them all from the root element.
(() => {
  const form = document.getElementById("preferences");
  if (!form) return;

  const status = document.getElementById("preferences-saved");
  const unsaved = new Set();
  let sent = [];

  document.addEventListener("change", ({ target }) => {
    if (target.form !== form || !target.name) return;
    const attribute = `data-${target.name.replaceAll("_", "-")}`;
    if (target.type === "checkbox") document.documentElement.toggleAttribute(attribute, target.checked);
    else document.documentElement.setAttribute(attribute, target.value);
    unsaved.add(target.name);
    status.textContent = status.dataset.saving;
  }, { capture: true }); // before htmx sends it

  // Only what was changed here is saved: the rest may have been changed elsewhere since this page was drawn.
  form.addEventListener("htmx:configRequest", ({ detail }) => {
    sent = [...unsaved];
    unsaved.clear();
    detail.parameters.only = sent.join(" ");
  });
  form.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.successful) return sent.includes("words") && reword();
    sent.forEach((name) => unsaved.add(name));
    if (detail.xhr.status >= 400 && detail.xhr.status < 500) status.textContent = status.dataset.refused;
  });
  form.addEventListener("lost", () => (status.textContent = status.dataset.lost));

  // A table's socket sends its fragments again in the new words. The rest takes them from a fresh copy of the page,
  // as a reload would close the dialog and lose whatever is typed.
  async function reword() {
    if ("stranger" in form.dataset && document.getElementById("board")) return location.reload(); // its socket is nobody's
    const answer = await fetch(location.href, { cache: "no-store" }).catch(() => null);
    if (!answer?.ok) return;
    const fresh = new DOMParser().parseFromString(await answer.text(), "text/html");
    const texts = new Set(wordsIn(fresh).map((node) => node.nodeValue));
    const either = (text) => text.replaceAll("trick", "book").replaceAll("Trick", "Book");
    const reworded = new Map([...texts].map((text) => [either(text), text]));
    for (const node of wordsIn(document)) {
      if (!texts.has(node.nodeValue)) node.nodeValue = reworded.get(either(node.nodeValue)) ?? node.nodeValue;
    }
  }

  function wordsIn(page) {
    const isRead = ({ name, ownerElement }) => name === "title" || name === "aria-label" || ownerElement.id === "words";
    return [...page.body.querySelectorAll("*")]
      .flatMap((element) => [...element.childNodes, ...[...element.attributes].filter(isRead)])
      .filter(({ nodeValue }) => /\b(book|trick)s?\b/i.test(nodeValue));
  }

  // The table has a button for this one.
  document.addEventListener("click", ({ target }) => {
    if (target.closest("#always-look") && !form.elements.always_look.checked) form.elements.always_look.click();
  });

  // Permission to notify belongs to the device, so that choice is kept on it.
  if (!("Notification" in window && isSecureContext)) return;
  const notify = document.getElementById("notify");
  const help = document.getElementById("notify-help");
  document.getElementById("notify-field").hidden = false;
  notify.checked = Notification.permission === "granted" && localStorage.getItem("notify") === "true";
  notify.addEventListener("change", async () => {
    if (notify.checked && (await Notification.requestPermission()) !== "granted") {
      notify.checked = false;
      help.textContent = help.dataset.refused;
    }
    localStorage.setItem("notify", notify.checked);
  });
})();
