// Sending a message, and how much of a small screen the thread takes up.

import { newKey, request } from "./requests.js";
import { ownRoom } from "./screen.js";
import { letGo } from "./steady.js";
import { showLatest } from "./thread.js";
import { url } from "./urls.js";

const [thread, composer, field, expand] = ["thread", "composer", "text", "expand"].map((id) => document.getElementById(id));
const DRAFT = "dobby-draft";

export function resize(size) {
  thread.dataset.size = size;
  expand.setAttribute("aria-expanded", size !== "low");
  if (size === "low") showLatest();
}

function rise() {
  letGo();
  showLatest();
  if (thread.dataset.size === "low") resize("half");
}

function send(text, key, answer = {}) {
  rise();
  return request("POST", url("/api/messages"), { text, room: ownRoom(), ...answer }, key);
}

// A message keeps its key until Dobby has taken it, so sending it again cannot repeat it.
const draft = () => JSON.parse(sessionStorage.getItem(DRAFT)) ?? {};
const keep = (text, key) => sessionStorage.setItem(DRAFT, JSON.stringify({ text, key }));

field.value = draft().text ?? "";
field.addEventListener("input", () => keep(field.value));
composer.addEventListener("submit", async (event) => {
  event.preventDefault();
  const text = field.value;
  if (!text.trim()) return;
  const key = (draft().text === text && draft().key) || newKey();
  keep(text, key);
  field.value = "";
  const taken = await send(text, key);
  if (taken && draft().key === key) sessionStorage.removeItem(DRAFT);
  if (!taken && !field.value) field.value = text;
});

thread.addEventListener("click", async ({ target }) => {
  if (thread.dataset.size === "low" && target.closest(".said, .fold")) resize("half");
  const group = target.matches("button") && target.closest(".answers, #examples");
  if (!group || group.hasAttribute("aria-busy")) return;
  group.setAttribute("aria-busy", true);
  const { question } = group.dataset;
  const button = [...group.children].indexOf(target);
  const key = question ? `${question}/${button}` : newKey();
  const answer = question && { answering: question, button };
  if (!(await send(target.value, key, answer))) group.removeAttribute("aria-busy");
});
expand.addEventListener("click", () => resize(thread.dataset.size === "low" ? "whole" : "low"));
document.addEventListener("taken", ({ detail }) => detail.review && rise());
