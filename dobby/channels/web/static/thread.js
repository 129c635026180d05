// The thread: new lines, earlier lines and the composer.

import { refresh } from "./board.js";
import { newKey, parse, request } from "./requests.js";
import { ownRoom } from "./screen.js";

const [lines, scroll, composer, earlier, expand, examples] = [
  "lines", "scroll", "composer", "earlier", "expand", "examples",
].map((id) => document.getElementById(id));
const field = composer.elements.text;
const PAGE = 50;
const DRAFT = "dobby-draft";

let following = true;
const follow = () => following && lastLine() && (scroll.scrollTop = scroll.scrollHeight);

export const lastLine = () => lines.lastElementChild?.dataset.id;

export function showLines(htmls) {
  if (!lastLine() && htmls.length === PAGE) earlier.hidden = false;
  for (const line of parse(htmls.join("")).querySelectorAll("li[data-id]")) {
    if (Number(line.dataset.id) <= Number(lastLine() ?? 0)) continue;
    lines.append(line);
    line.querySelectorAll(".card").forEach(refresh);
  }
  follow();
}

export function keepProposals(waiting) {
  for (const each of lines.querySelectorAll(".proposal")) {
    if (!waiting.includes(each.dataset.proposal)) each.remove();
  }
}

async function showEarlier() {
  earlier.disabled = true;
  try {
    const response = await fetch(`/thread?before=${lines.firstElementChild.dataset.id}`);
    if (!response.ok) return;
    const page = parse(await response.text());
    const fromBottom = scroll.scrollHeight - scroll.scrollTop;
    earlier.hidden = page.children.length < PAGE;
    lines.prepend(page);
    scroll.scrollTop = scroll.scrollHeight - fromBottom;
  } finally {
    earlier.disabled = false;
  }
}

// A message keeps its key until Dobby has taken it, so sending it again cannot repeat it.
const draft = () => JSON.parse(sessionStorage.getItem(DRAFT)) ?? {};
const keep = (text, key) => sessionStorage.setItem(DRAFT, JSON.stringify({ text, key }));

async function send(text) {
  const key = (draft().text === text && draft().key) || newKey();
  keep(text, key);
  field.value = "";
  following = true;
  const taken = await request("POST", "/api/messages", { text, room: ownRoom() }, key);
  if (taken && draft().key === key) sessionStorage.removeItem(DRAFT);
  if (!taken && !field.value) field.value = text;
}

export function watchThread() {
  field.value = draft().text ?? "";
  field.addEventListener("input", () => keep(field.value));
  composer.addEventListener("submit", (event) => {
    event.preventDefault();
    if (field.value.trim()) send(field.value);
  });
  examples.addEventListener("click", ({ target }) => target.matches("button") && send(target.textContent));
  earlier.addEventListener("click", showEarlier);
  expand.addEventListener("click", () => (expand.ariaExpanded = expand.ariaExpanded !== "true"));
  scroll.addEventListener("scroll", () => {
    following = scroll.scrollHeight - scroll.scrollTop - scroll.clientHeight < 60;
  });
  const resized = new ResizeObserver(follow);
  resized.observe(scroll);
  resized.observe(lines);
}
