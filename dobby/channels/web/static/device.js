// A device's page: its card, its star and its charts.

import "./cards.js";
import "./charts.js";
import { onNews, resumeFrom } from "./feed.js";
import { request } from "./requests.js";
import { refreshLiveParts } from "./sheet.js";
import { url } from "./urls.js";

const { device } = document.querySelector("[data-device]").dataset;
const star = document.getElementById("favourite");
const LEAST_BETWEEN = 10_000; // A sensor may report every second.
let redrawn = -LEAST_BETWEEN;
let timer;

function redraw() {
  redrawn = performance.now();
  refreshLiveParts();
}

resumeFrom(() => ({ device }));
onNews(({ cards = {} }) => {
  if (!(device in cards)) return;
  clearTimeout(timer);
  timer = setTimeout(redraw, redrawn + LEAST_BETWEEN - performance.now());
});

star.addEventListener("click", async () => {
  const wanted = star.getAttribute("aria-pressed") !== "true";
  if (await request(wanted ? "PUT" : "DELETE", url(`/api/favourites/${encodeURIComponent(device)}`))) {
    star.setAttribute("aria-pressed", wanted);
  }
});
