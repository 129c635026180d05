// What belongs to this screen: its room, who is at it, and whether it hangs on a wall.

import { isLost } from "./feed.js";

const [ROOM, SPEAKER, WALL] = ["dobby-room", "dobby-speaker", "dobby-wall"];
const IDLE = 120_000; // The next person to walk up is somebody else.
const [room, speaker, own, install] = ["room", "speaker", "own", "install"].map((id) => document.getElementById(id));
let touched = Date.now();

export const ownRoom = () => localStorage.getItem(ROOM) || null;

export function whenIdle(action) {
  let done;
  setInterval(() => {
    if (Date.now() - touched > IDLE && done !== touched && action() !== false) done = touched;
  }, 1000);
}

function keepSpeaker() {
  if (speaker) sessionStorage.setItem(SPEAKER, JSON.stringify([speaker.value, touched]));
}

for (const type of ["pointerdown", "keydown", "input", "wheel"]) {
  addEventListener(type, () => keepSpeaker((touched = Date.now())), { capture: true, passive: true });
}

function choose(select, value) {
  select.value = value ?? "";
  if (select.selectedIndex < 0) select.value = "";
}

if (room) {
  choose(room, ownRoom());
  localStorage.setItem(ROOM, room.value); // Its room may have gone.
  room.addEventListener("change", () => localStorage.setItem(ROOM, room.value));
}
if (speaker) {
  const [name, at] = JSON.parse(sessionStorage.getItem(SPEAKER)) ?? [];
  choose(speaker, Date.now() - at < IDLE ? name : "");
  whenIdle(() => choose(speaker, ""));
}

if (own) {
  document.addEventListener("click", ({ target }) => own.contains(target) || (own.open = false));
  own.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    own.open = false;
    own.firstElementChild.focus();
  });
  addEventListener("beforeinstallprompt", (offer) => {
    install.hidden = false;
    install.onclick = () => offer.prompt().finally(() => (install.hidden = true));
  });
}

// A page that was opened from the wall goes back to it.
if (location.pathname === "/wall") sessionStorage.setItem(WALL, "yes");
else if (location.pathname === "/") sessionStorage.removeItem(WALL);
else if (sessionStorage.getItem(WALL)) {
  for (const link of document.querySelectorAll('a[href="/"]')) link.href = "/wall";
  whenIdle(() => !isLost() && location.assign("/wall"));
}

navigator.serviceWorker?.register("/static/offline.js", { scope: "/" }).catch(() => {});
