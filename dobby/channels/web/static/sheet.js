// Every page but the board: keeping its live parts current, and conveniences for its forms.

import "./countdowns.js";
import "./forms.js";
import "./requests.js";
import "./screen.js";
import { onNews, pulse, resumeFrom } from "./feed.js";
import { morph } from "./morph.js";
import { steadily } from "./steady.js";
import { url } from "./urls.js";

const LEAST_BETWEEN = 1500;
const rendered = Date.parse(pulse.now);
let fetched = performance.now();
let isStale = false;
let isFetching = false;

async function refetch() {
  if (document.querySelector("#problem:not(:empty)")) return; // It holds what was refused.
  const parts = [...document.querySelectorAll("[data-live]")];
  const response = parts.length && (await fetch(parts[0].dataset.live || location.href));
  if (response.status === 404) location.reload();
  if (!response.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const part of parts) {
    const fresh = page.getElementById(part.id);
    steadily(part, () => (fresh ? morph(part, fresh) : part.remove()));
  }
}

export async function refreshLiveParts() {
  isStale = true;
  if (isFetching) return;
  isFetching = true;
  while (isStale && !document.hidden) {
    [isStale, fetched] = [false, performance.now()];
    await refetch().catch(() => {}); // The feed says when Dobby is lost.
    await new Promise((resolve) => setTimeout(resolve, LEAST_BETWEEN));
  }
  isFetching = false;
}

resumeFrom(() => ({ sheet: "" }));
let isFirst = true;
onNews((news) => {
  // The first word is of the thread's last line, which the page may know of already.
  const hasGrown = news.last_line_at && (!isFirst || Date.parse(news.last_line_at) > rendered - 1000);
  isFirst &&= !news.last_line_at;
  if (hasGrown || (news.pulse && (isStale || performance.now() - fetched > 60_000))) refreshLiveParts();
});

document.addEventListener("change", ({ target }) => {
  if ("tickAll" in target.dataset) {
    for (const box of target.form.querySelectorAll("[name=entity]")) box.checked = target.checked;
  }
  if (target.id === "speaker") refreshLiveParts();
});

// A form, or a page that is the answer to one, is never reloaded from under whoever has it.
if (document.querySelector(".fields, .qr, #problem:not(:empty)")) document.body.dataset.unsaved = "yes";

document.addEventListener("taken", ({ detail }) => (detail.review ? location.assign(url(`/runs/${detail.review}`)) : refreshLiveParts()));
