// Compares the proof with what this browser saw and sent before the first deal (table/shuffle.js).
(() => {
  const check = document.getElementById("own-check");
  const seen = check && JSON.parse(localStorage.getItem(`shuffle:${check.dataset.table}`));
  if (!seen) return;
  const included = check.dataset.entropy.split(" ").includes(seen.entropy);
  const verdict = seen.commitment !== check.dataset.commitment ? "changed" : included ? "same" : "late";
  check.querySelector(`[data-verdict=${verdict}]`).hidden = false;
})();
