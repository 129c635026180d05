// Countdowns on cards. They run on Dobby's clock, since a tablet's own may be minutes out.

let ahead = 0;

function left(seconds) {
  if (seconds <= 0) return "as soon as it can";
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return hours ? `in ${hours} h ${minutes} min` : `in ${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

export function showCountdowns(now) {
  if (now) ahead = Date.parse(now) - Date.now();
  for (const time of document.querySelectorAll(".countdown time")) {
    time.textContent = left(Math.round((Date.parse(time.dateTime) - Date.now() - ahead) / 1000));
  }
}

setInterval(showCountdowns, 1000);
