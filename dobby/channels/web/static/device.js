// A device's page: its card, its star, and reading a chart with a finger.

import "./cards.js";
import { onNews, resumeFrom } from "./feed.js";
import { request } from "./requests.js";
import { stir } from "./sheet.js";

const { device } = document.querySelector("[data-device]").dataset;
const star = document.getElementById("favourite");
const LEAST_BETWEEN = 10_000; // A sensor may report every second.
let redrawn = -LEAST_BETWEEN;
let timer;

function redraw() {
  redrawn = performance.now();
  stir();
}

resumeFrom(() => ({ device }));
onNews(({ cards = {} }) => {
  if (!(device in cards)) return;
  clearTimeout(timer);
  timer = setTimeout(redraw, redrawn + LEAST_BETWEEN - performance.now());
});

star.addEventListener("click", async () => {
  const wanted = star.getAttribute("aria-pressed") !== "true";
  if (await request(wanted ? "PUT" : "DELETE", `/api/favourites/${encodeURIComponent(device)}`)) {
    star.setAttribute("aria-pressed", wanted);
  }
});

for (const type of ["pointerdown", "pointermove"]) {
  document.addEventListener(type, ({ target, clientX }) => {
    const plot = target.closest?.(".plot");
    if (!plot) return;
    const { left, width } = plot.getBoundingClientRect();
    for (const chart of document.querySelectorAll(".chart")) {
      const readouts = JSON.parse(chart.dataset.readouts);
      const last = readouts.length - 1;
      const step = Math.min(last, Math.max(0, Math.round((last * (clientX - left)) / width)));
      chart.querySelector(".readout").textContent = readouts[step];
      for (const end of ["x1", "x2"]) chart.querySelector(".cursor").setAttribute(end, `${(100 * step) / last}%`);
    }
  });
}
