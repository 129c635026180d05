// The board: its layout, what needs attention, the filter, and favourites.

import { cardsOf, refresh } from "./cards.js";
import { onNews, resumeFrom } from "./feed.js";
import { morph, parse } from "./morph.js";
import { request, tell } from "./requests.js";
import { refreshRooms, setUnfolded, toggle } from "./rooms.js";
import { letGo, steadily } from "./steady.js";
import { url } from "./urls.js";
import { say } from "./wording.js";

const [board, rooms, attention, choose] = ["board", "rooms", "attention", "choose"].map((id) => document.getElementById(id));
const field = () => document.getElementById("filter");
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
// "Locked" must not find what is unlocked. Some scripts put no spaces between words.
const has = (text, word) => (/^\w/.test(word) ? text.split(/[^\w.%°'’-]+/).some((it) => it.startsWith(word)) : text.includes(word));
const ROW = 24;
let chip = null; // A room's, or one that picks cards by a selector.

function applyFilter() {
  if (!field()) return;
  if (!chip?.isConnected) chip = null;
  const words = plain(field().value).split(/\s+/).filter(Boolean);
  const isAll = !words.length && !chip;
  rooms.toggleAttribute("data-filtered", !isAll); // What a filter finds is never folded away.
  let count = 0;
  for (const room of rooms.querySelectorAll(".room")) {
    const isMeant = chip?.matches("[data-room]") ? chip.dataset.key === room.dataset.key : room.dataset.key !== "favourites";
    const shown = [...room.querySelectorAll(".card")].filter((card) => {
      const text = words.length ? plain(`${room.dataset.words} ${card.dataset.words} ${card.firstElementChild.textContent}`) : "";
      const fits = isAll || (isMeant && card.matches(chip?.dataset.filter ?? "*") && words.every((it) => has(text, it)));
      return !card.toggleAttribute("data-out", !fits);
    });
    room.toggleAttribute("data-out", !shown.length);
    count += shown.length;
  }
  rooms.querySelector(".scenes")?.toggleAttribute("data-out", !isAll);
  for (const button of rooms.querySelectorAll("#filters button")) button.setAttribute("aria-pressed", chip ? button === chip : button.dataset.filter === "");
  const found = isAll ? "" : count ? say("devices", { count }) : say("no_device");
  const status = document.getElementById("filtered");
  if (status.textContent !== found) status.textContent = found;
  pack();
}

function pack() {
  if (rooms.matches(".huge")) return; // Measuring would lay out every room.
  const shown = [...rooms.querySelectorAll(".room:not(.whole, [data-out])")];
  for (const room of shown) room.toggleAttribute("data-alone", shown.length === 1);
  const heights = shown.map((room) => room.offsetHeight);
  shown.forEach((room, index) => room.style.setProperty("--rows", Math.ceil(heights[index] / ROW)));
}

export function showAll() {
  if (field()) field().value = "";
  chip = null;
  applyFilter();
}

function showStars(cards) {
  const favourites = JSON.parse(rooms.dataset.favourites);
  const choosing = board.classList.contains("choosing");
  for (const card of cards) {
    let star = card.querySelector(".star");
    for (const part of card.querySelectorAll(".face, .controls, .notes")) part.inert = choosing;
    if (!choosing) {
      star?.remove();
      continue;
    }
    star ??= card.appendChild(Object.assign(document.createElement("button"), { className: "star", innerHTML: choose.innerHTML }));
    star.dataset.own = "";
    star.setAttribute("aria-label", say("favourite", { device: card.getAttribute("aria-label") }));
    star.setAttribute("aria-pressed", favourites.includes(card.dataset.key));
  }
}

function showBoard(html) {
  const focus = document.activeElement.closest(".card");
  const top = focus?.getBoundingClientRect().top;
  morph(rooms, parse(html).firstElementChild);
  const cards = rooms.querySelectorAll(".card");
  cards.forEach(refresh); // They may have changed while this waited for a hand to leave.
  showStars(cards);
  refreshRooms();
  applyFilter();
  if (focus?.isConnected) board.scrollTop += focus.getBoundingClientRect().top - top;
}

let nextFrame;
board.addEventListener("redrawn", () => {
  if (!chip && !field().value) return;
  cancelAnimationFrame(nextFrame);
  nextFrame = requestAnimationFrame(() => steadily(applyFilter, applyFilter));
});
board.addEventListener("focusin", ({ target }) => {
  if (target.matches("#attention :focus-visible, #filters :focus-visible")) target.scrollIntoView({ block: "nearest", inline: "nearest" });
});
board.addEventListener("input", ({ target }) => target === field() && applyFilter());
board.addEventListener("click", (event) => {
  const control = event.target.closest("a, button");
  if (!control) return;
  if (control.matches("[data-room], [data-filter]")) {
    event.preventDefault();
    if (control.dataset.filter === "" || control === chip) return showAll();
    chip = control;
    applyFilter();
  } else if (control.dataset.find) {
    event.preventDefault();
    letGo();
    showAll();
    const [card] = cardsOf(control.dataset.find);
    setUnfolded(card.closest(".room"), true);
    pack();
    card.tabIndex = -1;
    card.focus({ preventScroll: true, focusVisible: true });
    card.scrollIntoView({ block: "center" });
  } else if (control.matches(".fold-room")) {
    toggle(control.closest(".room"));
    pack();
  } else if (control.id === "unfold") {
    control.setAttribute("aria-expanded", attention.toggleAttribute("data-unfolded"));
  } else if (control === choose) {
    const choosing = board.classList.toggle("choosing");
    control.setAttribute("aria-pressed", choosing);
    tell(choosing ? say("choosing_favourites") : "");
    showStars(rooms.querySelectorAll(".card"));
  } else if (control.matches(".star")) {
    const method = control.getAttribute("aria-pressed") === "true" ? "DELETE" : "PUT";
    control.setAttribute("aria-pressed", method === "PUT");
    request(method, url(`/api/favourites/${encodeURIComponent(control.parentElement.dataset.key)}`)).then((taken) => taken || showStars([control.parentElement]));
  }
});

resumeFrom(() => ({ layout: rooms.dataset.layout }));
onNews((news) => {
  if (news.board) steadily(rooms, () => showBoard(news.board));
  if (news.attention) steadily(attention, () => morph(attention, parse(news.attention).firstElementChild));
});
applyFilter();
let width = innerWidth;
addEventListener("resize", () => width !== (width = innerWidth) && pack());
