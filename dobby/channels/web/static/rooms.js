// Rooms' headings, and which rooms of a big house this browser has unfolded.

import { onNews } from "./feed.js";

const STORE = "unfolded rooms";
const rooms = document.getElementById("rooms");
const summaries = new Map(); // The latest for each room, by its key.
const unfolded = new Set(remembered());

// A browser may refuse storage, and then forgets on reload.
function remembered() {
  try {
    return [...JSON.parse(localStorage.getItem(STORE))];
  } catch {
    return [];
  }
}

function remember() {
  try {
    localStorage.setItem(STORE, JSON.stringify([...unfolded]));
  } catch {}
}

export function setUnfolded(room, isUnfolded) {
  room.toggleAttribute("data-unfolded", isUnfolded);
  room.querySelector(".fold-room")?.setAttribute("aria-expanded", isUnfolded);
}

export function toggle(room) {
  const isUnfolded = !room.hasAttribute("data-unfolded");
  unfolded[isUnfolded ? "add" : "delete"](room.dataset.key);
  remember();
  setUnfolded(room, isUnfolded);
}

function showSummary(room) {
  if (summaries.has(room.dataset.key)) room.querySelector(".summary").textContent = summaries.get(room.dataset.key);
}

// For a board that has just been drawn, which may be older than the latest summaries.
export function refreshRooms() {
  for (const room of rooms.querySelectorAll(".room")) {
    setUnfolded(room, unfolded.has(room.dataset.key) || room.hasAttribute("data-unfolded"));
    showSummary(room);
  }
}

onNews((news) => {
  if (news.board) summaries.clear();
  for (const [name, text] of Object.entries(news.summaries ?? {})) {
    summaries.set(`room ${name}`, text);
    rooms.querySelectorAll(`.room[data-key="${CSS.escape(`room ${name}`)}"]`).forEach(showSummary);
  }
});
refreshRooms();
