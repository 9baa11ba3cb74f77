// For a reader who has chosen no time zone, the queue's busy hours are drawn again in the device's own.
const section = document.querySelector("#activity[data-zone-from]");
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (section && zone !== "UTC") {
  htmx.ajax("GET", section.dataset.zoneFrom, { source: section, target: section, swap: "outerHTML", values: { zone } });
}
