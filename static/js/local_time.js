// For a reader who has chosen no time zone, times are shown in the device's own.
for (const time of document.querySelectorAll("time[data-device-zone]")) {
  time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, {
    weekday: "short", month: "short", day: "numeric", year: "numeric", hour: "numeric", minute: "2-digit", timeZoneName: "short",
  });
}
