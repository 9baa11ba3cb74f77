// A preference takes effect as it is chosen: styles and scripts read them all from the root element.
(() => {
  const form = document.getElementById("preferences");
  if (!form) return;

  form.addEventListener("change", ({ target }) => {
    if (!target.name) return;
    const attribute = `data-${target.name.replaceAll("_", "-")}`;
    if (target.type === "checkbox") document.documentElement.toggleAttribute(attribute, target.checked);
    else document.documentElement.setAttribute(attribute, target.value);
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
