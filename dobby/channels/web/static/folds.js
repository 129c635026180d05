// The shape of a list of lines: a heading for each day, and a run of quiet lines folded into one.

import { pulse } from "./feed.js";
import { say } from "./wording.js";

const added = new WeakMap(); // By the line that each stands before, so that a fold stays open.

function before(line, kind, html) {
  if (!added.has(line)) added.set(line, {});
  const own = added.get(line);
  return (own[kind] ??= Object.assign(document.createElement("li"), { className: kind, innerHTML: html }));
}

const write = (element, text) => element.textContent === text || (element.textContent = text);
const counted = (count, sentence) => (count ? [say(sentence, { count })] : []);

function fold(run) {
  const acts = run.filter((line) => !line.matches(".outcome"));
  if (acts.length < 2) return null;
  const row = before(run[0], "fold", '<button aria-expanded="false"><b></b> <span></span></button>');
  const [button, taps] = [row.firstChild, acts.filter((line) => line.matches(".tap")).length];
  // A line that somebody is on is not taken from under them.
  if (run.some((line) => line.querySelector(":focus-visible"))) button.setAttribute("aria-expanded", true);
  write(button.firstChild, [...counted(taps, "taps"), ...counted(acts.length - taps, "firings")].join(", "));
  write(button.lastChild, `${acts.at(-1).querySelector(".meta").textContent} · ${acts.at(-1).querySelector(".text").textContent}`);
  return row;
}

// An outcome that does not follow its request says whose it is.
function attribute(outcome, previous, request) {
  const { dataset } = outcome.querySelector(".said");
  if (previous?.dataset.command === outcome.dataset.command) delete dataset.for;
  else dataset.for = request ? say("for_request", { request: request.querySelector(".text").textContent }) : say("for_earlier_request");
}

export function arrange(list, { folding = true } = {}) {
  const rows = [];
  const folded = new Set();
  const requests = new Map();
  let [day, run, previous] = [null, [], null];
  const endRun = () => {
    const row = fold(run);
    if (row?.firstChild.getAttribute("aria-expanded") === "false") run.forEach((line) => folded.add(line));
    rows.push(...(row ? [row] : []), ...run);
    run = [];
  };
  for (const line of list.querySelectorAll(":scope > [data-id]")) {
    if (line.dataset.day !== day) {
      endRun();
      day = line.dataset.day;
      rows.push(before(line, "day", ""));
      write(rows.at(-1), { [pulse.today]: say("today"), [pulse.yesterday]: say("yesterday") }[day] ?? day);
    }
    if (!line.matches(".outcome")) requests.set(line.dataset.command, line);
    else if (folding) attribute(line, previous, requests.get(line.dataset.command));
    previous = line;
    // The outcome of something that was said stays with it.
    if (folding && line.matches(".quiet") && (run.length || !line.matches(".outcome"))) run.push(line);
    else {
      endRun();
      rows.push(line);
    }
  }
  endRun();
  const wanted = new Set(rows);
  for (const row of [...list.children]) if (!wanted.has(row)) row.remove();
  rows.forEach((row, index) => {
    if (list.children[index] !== row) list.insertBefore(row, list.children[index] ?? null);
    row.hidden = folded.has(row);
  });
  // What a lowered thread shows: the last row, with its request if it is only a confirmation.
  const shown = rows.filter((row) => !row.hidden);
  const glimpse = shown.slice(shown.at(-1)?.matches(".quiet.outcome") && !shown.at(-1).querySelector("[data-for]") ? -2 : -1);
  for (const row of rows) row.classList.toggle("glimpsed", glimpse.includes(row));
}
