// Shows each [data-shares] button where the device has a share sheet. The Copy button after it serves everywhere else.
for (const button of navigator.share ? document.querySelectorAll("[data-shares]") : []) {
  button.hidden = false;
  button.addEventListener("click", async () => {
    try {
      await navigator.share({ text: button.dataset.text, url: document.getElementById(button.dataset.shares).value });
    } catch ({ name }) {
      if (name === "AbortError" || name === "InvalidStateError") return; // it was closed, or is open already
      button.hidden = true;
      button.nextElementSibling.focus();
      button.nextElementSibling.click();
    }
  });
}
