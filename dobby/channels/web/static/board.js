// Cards: keeping them current, and turning a touch into one command.

import { parse, request } from "./requests.js";

const SETTLE = 600;
const latest = new Map();
const settling = new WeakMap();

export function showCards(cards) {
  for (const [device, html] of Object.entries(cards)) {
    latest.set(device, html);
    document.querySelectorAll(`.card[data-device="${CSS.escape(device)}"]`).forEach(refresh);
  }
}

// Cards that were there already are carried over, so that they never blink.
export function showBoard(html) {
  const [old, fresh] = [document.getElementById("rooms"), parse(html).firstElementChild];
  const kept = new Map([...old.querySelectorAll(".card")].map((card) => [card.dataset.device, card]));
  for (const card of fresh.querySelectorAll(".card")) {
    if (kept.has(card.dataset.device)) card.replaceWith(kept.get(card.dataset.device));
  }
  old.replaceWith(fresh);
}

export const layout = () => document.getElementById("rooms").dataset.layout;

export function refresh(card) {
  if (!latest.has(card.dataset.device)) return;
  const fresh = parse(latest.get(card.dataset.device));
  for (const part of [".reading", ".asked"]) {
    const [old, now] = [card.querySelector(part), fresh.querySelector(part)];
    if (!old.isEqualNode(now)) old.replaceWith(now);
  }
  card.ariaLabel = fresh.firstElementChild.ariaLabel;
  card.querySelector("details").hidden = fresh.querySelector("details").hidden;
  const freshControls = fresh.querySelectorAll(".controls");
  card.querySelectorAll(".controls").forEach((old, index) => refreshControls(old, freshControls[index]));
}

// Controls are changed in place, so that one keeps its focus and never moves under a finger.
function refreshControls(old, now) {
  const shape = (controls) => [...controls.children].map(({ dataset }) => [dataset.action, dataset.argument]).join();
  if (shape(old) !== shape(now)) return old.replaceWith(now);
  [...old.children].forEach((control, index) => {
    const fresh = now.children[index];
    if (control.matches("button")) control.disabled = fresh.disabled;
    else if (control.matches("form")) for (const each of control) each.disabled = fresh[0].disabled;
    else if (control.matches("select")) {
      if (control.innerHTML === fresh.innerHTML) return;
      control.replaceChildren(...fresh.children);
      control.value = "";
    } else if (!control.matches(".touched")) {
      const [input, freshInput] = [control, fresh].map((each) => each.querySelector("input"));
      for (const name of ["min", "max", "step", "value"]) input[name] = freshInput[name];
      control.querySelector("output").textContent = fresh.querySelector("output").textContent;
    }
  });
}

const pathOf = (element) => `/api/devices/${encodeURIComponent(element.closest(".card").dataset.device)}`;
const act = (control, body) => request("POST", `${pathOf(control)}/${control.dataset.action}`, body);

function touch(dial) {
  clearTimeout(settling.get(dial));
  settling.delete(dial);
  dial.classList.add("touched");
  dial.querySelector("output").textContent = dial.querySelector("input").value + dial.dataset.unit;
}

function settle(dial, delay) {
  clearTimeout(settling.get(dial));
  const timer = setTimeout(async () => {
    await act(dial, { [dial.dataset.argument]: dial.querySelector("input").valueAsNumber });
    if (settling.get(dial) !== timer) return; // The hand has moved again.
    dial.classList.remove("touched");
    if (dial.isConnected) refresh(dial.closest(".card"));
  }, delay);
  settling.set(dial, timer);
}

export function watchControls() {
  document.addEventListener("click", ({ target }) => {
    const button = target.closest(".card button");
    if (!button) return;
    if (button.dataset.action) act(button, {});
    else if ("dismiss" in button.dataset) request("DELETE", `${pathOf(button)}/asked`);
    else if (button.dataset.nudge) {
      const dial = button.closest(".dial");
      dial.querySelector("input").stepUp(Number(button.dataset.nudge));
      touch(dial);
      settle(dial, SETTLE);
    }
  });
  document.addEventListener("change", ({ target }) => {
    if (!target.matches(".card select")) return;
    act(target, { [target.dataset.argument]: target.value });
    target.value = ""; // It is a request. What the device reads is above.
  });
  document.addEventListener("submit", async (event) => {
    const form = event.target;
    if (!form.matches(".card form")) return;
    event.preventDefault();
    if (await act(form, { [form.dataset.argument]: form[0].value })) form.reset();
  });
  document.addEventListener("input", ({ target }) => {
    if (target.matches(".dial input")) touch(target.parentElement);
  });
  // A slider let go where it began fires no change.
  for (const type of ["change", "pointerup"]) {
    document.addEventListener(type, ({ target }) => {
      if (target.matches(".touched input")) settle(target.parentElement, SETTLE / 3);
    });
  }
}
