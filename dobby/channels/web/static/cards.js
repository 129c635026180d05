// Cards: keeping them current, and turning a touch into one command.

import { now, onNews } from "./feed.js";
import { copyAttributes, morph, parse } from "./morph.js";
import { request, tell } from "./requests.js";
import { isHeld, steadily } from "./steady.js";
import { url } from "./urls.js";
import { number, say } from "./wording.js";

const SETTLE = { slider: 500, stepper: 1000 }; // People read between taps.
const latest = new Map();
const unsent = new Map(); // Each dial that has been moved, with the timer that will send it.
const fingers = new Map(); // The dial that each is on, and any unsent value that it found there.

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

export function countDown(within = document) {
  for (const time of within.querySelectorAll(".countdown time")) {
    const seconds = Math.round((Date.parse(time.dateTime) - now()) / 1000);
    const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
    const sentence = hours ? "in_hours" : minutes ? "in_minutes" : "in_seconds";
    time.textContent = seconds > 0 ? say(sentence, { hours, minutes, seconds: seconds % 60 }) : (time.dataset.then ?? say("overdue"));
  }
}
countDown();
setInterval(countDown, 1000);

const pathOf = (element) => url(`/api/devices/${encodeURIComponent(element.closest(".card").dataset.key)}`);

// A control's key is its action, then its argument if it has one, then a button's value for that.
function act(control, value) {
  const [action, argument, own] = control.dataset.key.split(" ");
  return request("POST", `${pathOf(control)}/${action}`, argument ? { [argument]: own ?? value } : {});
}

// No report changes a control that is touched.
function touch(control) {
  const card = control.closest(".card");
  if (!latest.has(card.dataset.key)) latest.set(card.dataset.key, card.outerHTML);
  control.classList.add("touched");
}

function rest(control) {
  control.classList.remove("touched");
  if (control.isConnected) refresh(control.closest(".card"));
}

const isPressed = (dial) => [...fingers.values()].some((it) => it.dial === dial);

function turn(dial) {
  touch(dial);
  const [shown, value] = [dial.querySelector("b"), dial.querySelector("input").valueAsNumber];
  shown.dataset.value = value;
  shown.textContent = number(value) + dial.dataset.unit;
  settle(dial);
}

function settle(dial) {
  clearTimeout(unsent.get(dial));
  unsent.set(dial, isPressed(dial) ? null : setTimeout(send, SETTLE[dial.matches(".slider") ? "slider" : "stepper"], dial));
}

function abandon(dial) {
  clearTimeout(unsent.get(dial));
  unsent.delete(dial);
  rest(dial);
}

// "Off" is the last word, so a brightness that has yet to be sent never is.
function press(button) {
  for (const dial of unsent.keys()) if (pathOf(dial) === pathOf(button)) abandon(dial);
  act(button);
}

async function send(dial) {
  clearTimeout(unsent.get(dial));
  unsent.delete(dial);
  if (dial.isConnected) await act(dial, dial.querySelector("input").valueAsNumber);
  if (!unsent.has(dial)) rest(dial);
}

// The device's reading may lie outside what this person may ask for. Then the nearer end comes first.
function nudge(dial, way) {
  const input = dial.querySelector("input");
  const shown = parseFloat(dial.querySelector("b").dataset.value);
  if (way > 0 ? shown >= input.max : shown <= input.min) {
    return tell(say("dial_range", { low: number(input.min), high: number(input.max) + dial.dataset.unit }));
  }
  if (shown >= input.min && shown <= input.max) input.stepUp(way);
  turn(dial);
}

addEventListener("pointerdown", ({ target, pointerId }) => {
  if (target.matches(".card select")) openMenu(target);
  const dial = target.closest(".dial");
  if (!dial) return;
  fingers.set(pointerId, { dial, found: unsent.has(dial) ? dial.querySelector("input").value : null });
  if (unsent.has(dial)) settle(dial);
});
for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(type, ({ pointerId }) => {
    const { dial, found } = fingers.get(pointerId) ?? {};
    fingers.delete(pointerId);
    if (!unsent.has(dial)) return;
    if (type === "pointerup") return settle(dial);
    // The finger was only scrolling past.
    if (found === null) return abandon(dial);
    dial.querySelector("input").value = found;
    turn(dial);
  });
}
addEventListener("pagehide", () => [...unsent.keys()].forEach(send));

document.addEventListener("input", ({ target }) => target.matches(".dial input") && turn(target.parentElement));
document.addEventListener("click", ({ target }) => {
  const button = target.closest(".card button");
  if (button?.matches(".controls > button")) press(button);
  else if (button?.matches("[data-dismiss]")) request("DELETE", `${pathOf(button)}/asked`);
  else if (button?.dataset.nudge) nudge(button.parentElement, Number(button.dataset.nudge));
});

// A menu's options stand still while it may be open.
function openMenu(menu) {
  rest(menu);
  touch(menu);
}

document.addEventListener("focusout", ({ target }) => target.matches("select.touched") && rest(target));
document.addEventListener("change", ({ target }) => {
  if (!target.matches(".card select")) return;
  act(target, target.value);
  target.value = ""; // It is a request. What the device reads is above.
  rest(target);
});
// On a closed menu, a key would choose the next option, and so send it.
document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (!target.matches(".card select") || event.ctrlKey || event.metaKey || key === "Tab") return;
  openMenu(target);
  if (!/^(\S|Arrow.*|Page.*|Home|End)$/.test(key)) return;
  event.preventDefault();
  target.showPicker?.();
});
document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.matches(".card form")) return;
  event.preventDefault();
  // Emptied at once, so that the next item can be typed while this one is on its way.
  const [input, text] = [form[0], form[0].value];
  input.value = "";
  if (!(await act(form, text))) input.value = input.value ? `${text}, ${input.value}` : text;
});
