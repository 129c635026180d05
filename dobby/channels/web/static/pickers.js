// The form of a schedule, a watch or a scene. After each choice, Dobby draws its pickers and its sentence again.

import { morphChildren, parse } from "./morph.js";
import { number, say } from "./wording.js";

const AFTER_A_KEY = 150;
const pickers = document.getElementById("pickers");
const form = pickers.closest("form");
let latest = new AbortController();
let timer;

// Dobby may change a choice, and a menu that has been used no longer follows its markup.
function showAsDrawn(menu) {
  const drawn = Math.max([...menu.options].findIndex((it) => it.defaultSelected), 0);
  if (menu.selectedIndex !== drawn) menu.selectedIndex = drawn;
}

async function redraw(signal) {
  const choices = new URLSearchParams(new FormData(form));
  choices.delete("was");
  let reason;
  try {
    const response = await fetch(`${location.pathname}/preview?${choices}`, { signal });
    const answer = parse(await response.text());
    if (!response.ok) {
      reason = answer.getElementById("reason")?.textContent;
      throw new Error(response.statusText);
    }
    morphChildren(pickers, answer);
    pickers.querySelectorAll(".step-rows select").forEach(showAsDrawn);
    document.getElementById("problem").textContent = "";
  } catch {
    if (signal.aborted) return;
    const preview = document.getElementById("preview") ?? document.getElementById("problem");
    if (preview.id === "preview") preview.className = "unfinished";
    preview.textContent = reason ?? say("not_checked");
  }
  delete pickers.dataset.stale;
}

// An answer about earlier choices must never be drawn over later ones.
function changed(wait = 0) {
  latest.abort();
  latest = new AbortController();
  pickers.dataset.stale = "";
  clearTimeout(timer);
  timer = setTimeout(redraw, wait, latest.signal);
}

const numberBeside = (control) => control.closest(".number").querySelector("[type=number]");

pickers.addEventListener("input", ({ target }) => {
  if (target.type === "range") numberBeside(target).value = target.step < 1 ? target.value : Math.round(target.value);
  changed(target.matches("select, [type=radio], [type=checkbox]") ? 0 : AFTER_A_KEY);
});

// A number field follows the browser's language and not the page's, and may drop the comma of "21,5".
pickers.addEventListener("beforeinput", (event) => {
  if (event.target.type !== "number" || !event.data?.includes(",") || number(0.5) !== "0,5") return;
  event.preventDefault();
  document.execCommand("insertText", false, event.data.replace(",", "."));
});

form.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-nudge]");
  if (!button) return;
  const input = numberBeside(button);
  const wanted = Math.round((Number(input.value) + Number(button.dataset.nudge)) * 100) / 100;
  input.value = Math.min(Math.max(wanted, input.min), input.max);
  changed();
});

// The second tap of a double tap would land on the step that has slid under the finger.
const tappedOnce = ({ target, detail }, selector) => detail < 2 && target.closest(selector);

form.addEventListener("click", (event) => {
  const button = tappedOnce(event, "[data-remove]");
  if (!button) return;
  button.closest("li").querySelector("select").value = "";
  changed();
});

// Steps are posted in the order that they stand in. The neighbour moves, so that the button keeps the focus.
form.addEventListener("click", (event) => {
  const button = tappedOnce(event, "[data-move]");
  if (!button) return;
  const row = button.closest("li");
  const neighbour = button.dataset.move === "earlier" ? row.previousElementSibling : row.nextElementSibling;
  if (!neighbour || neighbour.matches(".spare")) return;
  row.insertAdjacentElement(button.dataset.move === "earlier" ? "afterend" : "beforebegin", neighbour);
  changed();
});

// Whoever is speaking has their own ranges. This runs after the choice has been stored.
document.addEventListener("change", ({ target }) => target.id === "speaker" && changed());

// A browser may put an earlier choice back before this script has run.
const isAsDrawn = (menu) => menu.selectedIndex <= 0 || menu.selectedOptions[0].defaultSelected;
if (![...pickers.querySelectorAll("select")].every(isAsDrawn)) changed();
