// The live feed, and what every page does with it: keep Dobby's time, and say when Dobby is lost.

import { steadily } from "./steady.js";
import { url } from "./urls.js";
import { say } from "./wording.js";

const SILENCE = 14_000; // Dobby speaks every ten seconds.
const { body } = document;
const trouble = document.getElementById("trouble");
const listeners = [];
const sources = [];
let socket, timer, heard = Date.now(), failures = 0, { revision } = body.dataset;

export let pulse = JSON.parse(body.dataset.pulse);
let ahead = Date.parse(pulse.now) - Date.now();

body.style.setProperty("--was", `"${CSS.escape(say("was"))} "`); // For the stylesheet, which holds no words.

export const now = () => Date.now() + ahead;
export const isLost = () => body.classList.contains("lost");
export const onNews = (listener) => listeners.push(listener);
// `source` gives what the page has already, each time that it connects.
export const resumeFrom = (source) => sources.push(source);

const showTrouble = (text) => steadily(trouble, () => trouble.textContent === text || (trouble.textContent = text));

function open(patience = SILENCE) {
  hangUp();
  const query = new URLSearchParams(Object.assign({ revision }, ...sources.map((source) => source())));
  socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}${url("/feed")}?${query}`);
  socket.onclose = lose;
  socket.onmessage = ({ data }) => hear(JSON.parse(data));
  after(patience, lose);
}

// Connects again, and is sent every card.
export function startAgain() {
  revision = "";
  open();
}

function hear(news) {
  [heard, failures, revision] = [Date.now(), 0, news.revision ?? revision];
  after(SILENCE, lose);
  // Dobby has been upgraded, or this person's language or place in the house has changed.
  if (news.version && news.version !== body.dataset.version && !body.dataset.unsaved) {
    hangUp();
    return location.reload();
  }
  if (news.pulse) {
    pulse = news.pulse;
    ahead = Date.parse(pulse.now) - Date.now();
    body.classList.remove("lost");
    body.classList.toggle("no-ai", !pulse.ai);
    showTrouble(pulse.trouble);
  }
  for (const listener of listeners) listener(news);
}

function hangUp() {
  if (!socket) return;
  socket.onclose = socket.onmessage = null;
  socket.close();
}

function lose() {
  hangUp();
  body.classList.add("lost");
  showTrouble(say("lost", { time: pulse.time }));
  after(Math.min(5000, 250 * 2 ** failures++), open);
  // A WebSocket does not say why it was turned away.
  fetch(url("/api/scenes")).then(({ status }) => status === 401 && location.reload(), () => {});
}

function after(delay, action) {
  clearTimeout(timer);
  timer = setTimeout(action, delay);
}

// A screen that slept holds a socket that only looks open, and its timers stood still.
const hasSlept = () => !isLost() && Date.now() - heard > SILENCE;

function wake() {
  if (document.hidden) return;
  if (hasSlept()) lose();
  open(3000);
}

setInterval(() => hasSlept() && lose(), 1000);
document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("offline", lose);
addEventListener("pageshow", ({ persisted }) => (persisted ? wake() : open()));
