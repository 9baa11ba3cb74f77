// A sign-up sheet's preview, which is read again whenever a choice changes.

// An answer that is still on its way would put back the choice that has just been changed.
document.addEventListener("input", ({ target }) => {
  const reading = target.closest("#reading");
  if (reading) htmx.trigger(reading, "htmx:abort");
});

// Any other page, such as the one to log in, must not wipe out the preview. Its buttons will lead there.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target.id === "roster" && !detail.serverResponse.includes('id="roster"')) detail.shouldSwap = false;
});
