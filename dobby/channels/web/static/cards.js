// Cards: keeping them current, and turning a touch into one command.

import { now, onNews } from "./feed.js";
import { copyAttributes, morph, parse } from "./morph.js";
import { request, tell } from "./requests.js";
import { isHeld, steadily } from "./steady.js";

const SETTLE = 600;
const latest = new Map();
const settling = new Map();

const shapeOf = (controls) => [...controls.children].map((it) => it.dataset.key).join();
export const cardsOf = (device) => document.querySelectorAll(`.card[data-key="${CSS.escape(device)}"]`);

export function refresh(card) {
  const fresh = () => parse(latest.get(card.dataset.key)).firstElementChild;
  if (!latest.has(card.dataset.key)) return;
  if (isHeld()) {
    const news = fresh();
    const [face, controls] = [...news.children];
    copyAttributes(card, news);
    morph(card.children[0], face);
    if (shapeOf(card.children[1]) === shapeOf(controls)) morph(card.children[1], controls);
  }
  steadily(card, () => {
    morph(card, fresh());
    countDown(card);
    card.dispatchEvent(new Event("redrawn", { bubbles: true }));
  });
}

onNews(({ cards = {} }) => {
  for (const [device, html] of Object.entries(cards)) {
    latest.set(device, html);
    cardsOf(device).forEach(refresh);
  }
});

function countDown(within = document) {
  for (const time of within.querySelectorAll(".countdown time")) {
    const seconds = Math.round((Date.parse(time.dateTime) - now()) / 1000);
    const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
    const left = hours ? `${hours} h ${minutes} min` : `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
    time.textContent = seconds > 0 ? `in ${left}` : "as soon as it can";
  }
}
countDown();
setInterval(countDown, 1000);

const pathOf = (element) => `/api/devices/${encodeURIComponent(element.closest(".card").dataset.key)}`;

// A control's key is its action, and then its argument if it has one.
function act(control, value) {
  const [action, argument] = control.dataset.key.split(" ");
  return request("POST", `${pathOf(control)}/${action}`, argument ? { [argument]: value } : {});
}

function touch(dial) {
  const card = dial.closest(".card");
  if (!latest.has(card.dataset.key)) latest.set(card.dataset.key, card.outerHTML);
  clearTimeout(settling.get(dial));
  settling.delete(dial);
  dial.classList.add("touched");
  dial.querySelector("b").textContent = dial.querySelector("input").value + dial.dataset.unit;
}

function rest(dial) {
  dial.classList.remove("touched");
  if (dial.isConnected) refresh(dial.closest(".card"));
}

async function send(dial) {
  clearTimeout(settling.get(dial));
  settling.delete(dial);
  const input = dial.querySelector("input");
  const value = input.valueAsNumber;
  if (dial.isConnected) await act(dial, value);
  if (input.valueAsNumber === value && !settling.has(dial) && dial !== pressed) rest(dial);
}

function settle(dial) {
  clearTimeout(settling.get(dial));
  settling.set(dial, setTimeout(send, SETTLE, dial));
}

let pressed = null; // The dial that a finger is on.
let moved = false;

addEventListener("pointerdown", ({ target }) => {
  pressed = target.closest(".dial");
  moved = settling.has(pressed);
  clearTimeout(settling.get(pressed));
});
addEventListener("pointerup", () => {
  if (pressed && (moved || pressed.matches(".touched"))) settle(pressed);
  pressed = null;
});
// The finger was only scrolling past.
addEventListener("pointercancel", () => {
  if (pressed?.matches(".stepper") && moved) settle(pressed);
  else if (pressed) {
    settling.delete(pressed);
    rest(pressed);
  }
  pressed = null;
});
addEventListener("pagehide", () => [...settling.keys()].forEach(send));

document.addEventListener("input", ({ target }) => {
  if (!target.matches(".dial input")) return;
  touch(target.parentElement);
  if (target.parentElement !== pressed) settle(target.parentElement);
});
document.addEventListener("click", ({ target }) => {
  const button = target.closest(".card button");
  if (button?.matches(".controls > button")) act(button);
  else if (button?.matches("[data-dismiss]")) request("DELETE", `${pathOf(button)}/asked`);
  else if (button?.dataset.nudge) {
    const dial = button.parentElement;
    const input = dial.querySelector("input");
    const [before, way] = [input.valueAsNumber, Number(button.dataset.nudge)];
    input.stepUp(way);
    if (input.valueAsNumber === before) return tell(`That is as ${way > 0 ? "high" : "low"} as you can set it.`);
    touch(dial);
    settle(dial);
  }
});
document.addEventListener("change", ({ target }) => {
  if (!target.matches(".card select")) return;
  act(target, target.value);
  target.value = ""; // It is a request. What the device reads is above.
});
// On a closed menu, a key would choose the next option, and so send it.
document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (!target.matches(".card select") || event.ctrlKey || event.metaKey || event.altKey) return;
  if (!/^(\S|Arrow.*|Page.*|Home|End)$/.test(key)) return;
  event.preventDefault();
  target.showPicker?.();
});
document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.matches(".card form")) return;
  event.preventDefault();
  if (await act(form, form[0].value)) form.reset();
});
