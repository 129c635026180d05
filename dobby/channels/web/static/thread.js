// The thread: new lines, earlier lines, and a search of them all.

import { countDown, refresh } from "./cards.js";
import { now, onNews, resumeFrom } from "./feed.js";
import { arrange } from "./folds.js";
import { morphChildren, parse, remove } from "./morph.js";
import { tell } from "./requests.js";
import { isHeld, steadily } from "./steady.js";
import { url } from "./urls.js";
import { say } from "./wording.js";

const [lines, found, scroll, earlier, search, finding, heard, examples, breaches, aiActivity, working] = [
  "lines", "found", "scroll", "earlier", "search", "finding", "heard", "examples", "breaches", "ai-activity", "working",
].map((id) => document.getElementById(id));
const reminders = document.getElementById("reminders");
const PAGE = 50;
const MOST = 300; // A page on a wall stays open for months.
const PROPOSAL_MARGIN = 8;
const ROOM_FOR_A_REPLY = 150;
const linesOf = (list) => [...list.querySelectorAll("li[data-id]")];

let arrived = [];
let last = linesOf(lines).at(-1)?.dataset.id ?? "";
let hasEarlier = !earlier.hidden;
let following = true;
let waitingProposals = null;
let words = "";
let loading = null;

// Proceed is never shown without its steps. A phone's thread grows to hold a person's own
// proposal, and one that is still too long is shown from its first step. It also grows to leave
// room for a reply, under whatever timers, reminders and breaches stand above it.
function follow() {
  if (!following) return;
  const thread = scroll.parentElement;
  const line = lines.lastElementChild;
  const proposal = line?.querySelector(".proposal");
  const needed = proposal?.offsetHeight ? line.offsetHeight - proposal.offsetTop + PROPOSAL_MARGIN : 0;
  const rest = thread.scrollHeight - scroll.offsetHeight;
  thread.style.setProperty("--needed", `${rest + Math.max(ROOM_FOR_A_REPLY, needed && line.matches(".own") ? needed : 0)}px`);
  scroll.scrollTop = scroll.scrollHeight - Math.max(needed, scroll.clientHeight);
}

// Only Dobby knows whether a proposal that has gone was answered, ran out, or is no longer this person's.
async function explainWhyGone(line) {
  const { id } = line.dataset;
  const response = await fetch(url(`/thread?around=${id}`)).catch(() => null); // The feed says when Dobby is lost.
  const fresh = response?.ok && linesOf(parse(await response.text())).find((it) => it.dataset.id === id);
  const notes = fresh ? [...fresh.querySelectorAll(".proposal-note")] : [];
  if (!notes.length) return;
  steadily(line, () => {
    line.querySelectorAll(".proposal-note").forEach(remove);
    line.append(...notes);
    if (!words) follow();
  });
}

function tidy() {
  // Only a person's last question is open, and only until they say something that Dobby understands.
  const lastOwn = [...lines.querySelectorAll(".own.reply:not(.puzzled)")].at(-1);
  for (const it of scroll.querySelectorAll("[data-until], .proposal")) {
    const isOver = it.matches(".proposal")
      ? waitingProposals && !waitingProposals.includes(it.dataset.proposal)
      : Date.parse(it.dataset.until) < now() || (it.matches(".answers") && it.parentElement !== lastOwn);
    if (isOver && it.matches(".proposal")) explainWhyGone(it.closest("li"));
    if (isOver) remove(it);
  }
  for (const { pathname } of lines.querySelectorAll(`.outcome.held [href^="${url("/commands")}"]`)) {
    const undo = url(`/api/commands/${pathname.split("/").pop()}/undo`);
    lines.querySelector(`.undo[data-post="${undo}"]`)?.remove(); // Nothing changed.
  }
}

function showArrived() {
  lines.append(...arrived);
  for (const card of arrived.flatMap((line) => [...line.querySelectorAll(".card")])) refresh(card);
  if (arrived.some((line) => line.matches(".message"))) examples.hidden = true;
  arrived = [];
  if (following && !words) {
    const surplus = linesOf(lines).slice(0, -MOST);
    surplus.forEach(remove);
    earlier.hidden = !(hasEarlier ||= surplus.length > 0);
  }
  tidy();
  arrange(lines);
  if (!words) follow();
}

resumeFrom(() => ({ after: last }));
onNews((news) => {
  if (news.proposals) waitingProposals = news.proposals;
  if (news.lines) {
    const fresh = linesOf(parse(news.lines.join(""))).filter((line) => Number(line.dataset.id) > Number(last));
    hasEarlier ||= !last && fresh.length === PAGE;
    last = fresh.at(-1)?.dataset.id ?? last;
    arrived.push(...fresh);
    for (const { dataset } of fresh) dataset.redacts?.split(" ").forEach(blank);
    const said = fresh.slice(-3).filter((line) => !line.matches(".own.message"));
    if (said.length) heard.textContent = said.map((line) => `${line.querySelector(".speaker")?.textContent ?? ""} ${line.querySelector(".text").textContent}`).join(" ");
  }
  // Lines scroll within the thread, so they wait only for a hand that is on the thread.
  if (news.lines || news.pulse) (isHandHere && isHeld() ? steadily(lines, showArrived) : showArrived());
  if ("breaches" in news) steadily(breaches, () => morphChildren(breaches, parse(news.breaches.trim())));
  if ("reminders" in news) steadily(reminders, () => morphChildren(reminders, parse(news.reminders.trim())));
  if ("ai_activity" in news) steadily(aiActivity, () => showAiActivity(news.ai_activity));
  if ("working" in news) steadily(working, () => morphChildren(working, parse(news.working.trim())));
});

function blank(id) {
  for (const line of [...linesOf(scroll), ...arrived].filter((it) => it.dataset.id === id && !it.matches(".redacted"))) {
    line.classList.add("redacted");
    line.querySelector(".text").textContent = say("redacted");
  }
}

function showAiActivity(html) {
  morphChildren(aiActivity, parse(html.trim()));
  countDown(aiActivity);
}

let isHandHere = false;
addEventListener("pointerdown", ({ target }) => (isHandHere = scroll.contains(target)));

// Only the last that was asked for is shown.
async function load(query, show) {
  loading?.abort();
  const own = (loading = new AbortController());
  try {
    const response = await fetch(url(`/thread?${new URLSearchParams(query)}`), { signal: own.signal });
    if (!response.ok) throw new Error();
    show(linesOf(parse(await response.text())));
  } catch {
    if (!own.signal.aborted) tell(say("lines_not_fetched"));
  }
  if (loading === own) loading = null;
}

function showEarlier() {
  if (loading || earlier.hidden) return;
  const list = words ? found : lines;
  load({ before: linesOf(list)[0].dataset.id, q: words }, (page) => {
    const fromBottom = scroll.scrollHeight - scroll.scrollTop;
    earlier.hidden = page.length < PAGE;
    if (!words) hasEarlier = !earlier.hidden;
    list.prepend(...(words ? page.map(marked) : page));
    tidy();
    arrange(list, { folding: !words });
    scroll.scrollTop = scroll.scrollHeight - fromBottom;
  });
}

function marked(line) {
  const pattern = new RegExp(`(${words.split(/\s+/).map((it) => it.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|")})`, "i");
  const parts = [line.querySelector(".text"), ...line.querySelectorAll(".ai-words")];
  const texts = parts.flatMap((it) => [...it.childNodes]).filter((it) => it.nodeType === Node.TEXT_NODE);
  for (const text of texts) text.replaceWith(...text.textContent.split(pattern).map((part, index) => (index % 2 ? Object.assign(document.createElement("mark"), { textContent: part }) : part)));
  const acts = line.querySelector(".acts") ?? line.appendChild(Object.assign(document.createElement("div"), { className: "acts" }));
  acts.replaceChildren(Object.assign(document.createElement("button"), { className: "quiet around", textContent: say("in_context") }));
  if ("redactable" in found.dataset && !line.matches(".redacted")) {
    acts.append(Object.assign(document.createElement("a"), { className: "to-record", href: url(`/admin/redact/${line.dataset.id}`), textContent: say("redact") }));
  }
  return line;
}

function showFound(page, sentence) {
  found.replaceChildren(...page);
  [lines.hidden, found.hidden, finding.textContent] = [true, false, sentence];
  tidy();
  arrange(found, { folding: false });
}

export function showLatest() {
  loading?.abort();
  [words, search.q.value, finding.textContent, following] = ["", "", "", true];
  [lines.hidden, found.hidden, earlier.hidden] = [false, true, !hasEarlier];
  found.replaceChildren();
  follow();
}

function find() {
  if (!search.q.value.trim()) return words && showLatest();
  [words, earlier.hidden] = [search.q.value.trim(), true];
  load({ q: words }, (page) => {
    earlier.hidden = page.length < PAGE;
    const howMany = page.length < PAGE ? say("lines_found", { count: page.length }) : say("more_lines_found", { count: PAGE - 1 });
    showFound(page.map(marked), page.length ? howMany : say("no_line"));
    scroll.scrollTop = scroll.scrollHeight;
  });
}

function showAround(id) {
  load({ around: id }, (page) => {
    earlier.hidden = true;
    showFound(page, say("clear_the_search"));
    const line = page.find((it) => it.dataset.id === id);
    line.setAttribute("aria-current", true);
    line.tabIndex = -1;
    line.focus();
  });
}

let typing;
search.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(find, 250);
});
search.addEventListener("submit", (event) => {
  event.preventDefault();
  find();
});
scroll.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button === earlier) showEarlier();
  else if (button?.matches(".around")) showAround(button.closest("li").dataset.id);
  else if (button?.matches(".fold button")) {
    button.setAttribute("aria-expanded", button.getAttribute("aria-expanded") === "false");
    arrange(lines);
  }
});
scroll.addEventListener("taken", ({ target }) => target.matches(".undo") && remove(target));

let height = 0;
scroll.addEventListener("scroll", () => {
  if (height !== scroll.clientHeight) return; // The thread was resized, and nobody scrolled.
  if (!words) following = scroll.scrollHeight - scroll.scrollTop - scroll.clientHeight < 60;
  if (scroll.scrollTop < 200 && (words || !following)) showEarlier();
});
new ResizeObserver(() => {
  height = scroll.clientHeight;
  if (!words) follow();
}).observe(scroll);
document.fonts.ready.then(follow);
showArrived();
