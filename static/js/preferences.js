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
    if (detail.successful) return;
    sent.forEach((name) => unsaved.add(name));
    if (detail.xhr.status >= 400 && detail.xhr.status < 500) status.textContent = status.dataset.refused;
  });
  form.addEventListener("lost", () => (status.textContent = status.dataset.lost));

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
