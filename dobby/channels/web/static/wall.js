// Wall mode: a clock, dimming at night, and tidying up after whoever walked away.

import { showAll } from "./board.js";
import { resize } from "./composer.js";
import { onNews, pulse } from "./feed.js";
import { whenIdle } from "./screen.js";
import { say } from "./wording.js";

const AWAKE = 30_000;
const dark = document.getElementById("dark");
const byDay = dark.media;
const veil = Object.assign(document.createElement("button"), { id: "veil", hidden: true });
veil.setAttribute("aria-label", say("wake"));
document.querySelector("main").after(veil);
let touched = -Infinity;

function show() {
  document.getElementById("clock").textContent = pulse.time;
  document.getElementById("today").textContent = pulse.today;
  const media = pulse.night ? "all" : byDay;
  if (dark.media !== media) dark.media = media;
  const isAlarming = document.querySelector(".card.danger, .breach.urgent, .countdown[data-sounds]");
  veil.hidden = !pulse.night || Boolean(isAlarming) || Date.now() - touched < AWAKE;
}

for (const type of ["click", "keydown", "pointercancel"]) {
  addEventListener(type, () => {
    touched = Date.now();
    show();
  });
}
onNews(show);
setInterval(show, 1000);
show();

whenIdle(() => {
  document.activeElement.blur();
  document.getElementById("attention").removeAttribute("data-unfolded");
  showAll();
  resize("low");
  document.getElementById("board").scrollTop = 0;
});

// A browser gives this over HTTPS only, and takes it back whenever the page is hidden.
const stayAwake = () => document.hidden || navigator.wakeLock?.request().catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
