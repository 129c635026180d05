// What belongs to this screen: its room, who is at it, its language, and whether it hangs on a wall.

import { isLost, startAgain } from "./feed.js";
import { request } from "./requests.js";
import { isUnderIngress, url } from "./urls.js";

const [ROOM, WALL] = ["dobby-room", "dobby-wall"];
const IDLE = 120_000; // The next person to walk up is somebody else.
const [room, speaker, language, own, install] = ["room", "speaker", "language", "own", "install"].map((id) => document.getElementById(id));
let touched = Date.now();

export const ownRoom = () => localStorage.getItem(ROOM) || null;

export function whenIdle(action) {
  let done;
  setInterval(() => {
    if (Date.now() - touched > IDLE && done !== touched && action() !== false) done = touched;
  }, 1000);
}

// A cookie goes with every request: a page, a form, a tap and the feed.
function keepSpeaker() {
  if (speaker) document.cookie = `${speaker.dataset.cookie}=${encodeURIComponent(speaker.value)}; path=${url("/")}; samesite=lax; max-age=${IDLE / 1000 + 5}`;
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
  keepSpeaker();
  speaker.addEventListener("change", () => {
    keepSpeaker();
    startAgain(); // The cards now have other limits.
  });
  whenIdle(() => {
    if (!speaker.value) return;
    speaker.value = "";
    speaker.dispatchEvent(new Event("change", { bubbles: true }));
  });
}

// The feed reloads each of this person's pages once their language has changed.
if (language) {
  const chosen = language.value;
  language.addEventListener("change", async () => {
    if (!(await request("PUT", url("/api/language"), { language: language.value || null }))) language.value = chosen;
  });
}

if (own) {
  document.addEventListener("click", ({ target }) => own.contains(target) || (own.open = false));
  own.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    own.open = false;
    own.firstElementChild.focus();
  });
}
if (install) {
  addEventListener("beforeinstallprompt", (offer) => {
    install.hidden = false;
    install.onclick = () => offer.prompt().finally(() => (install.hidden = true));
  });
}

// A page that was opened from the wall goes back to it.
if (location.pathname === url("/wall")) sessionStorage.setItem(WALL, "yes");
else if (location.pathname === url("/")) sessionStorage.removeItem(WALL);
else if (sessionStorage.getItem(WALL)) {
  for (const link of document.querySelectorAll(`a[href="${url("/")}"]`)) link.href = url("/wall");
  whenIdle(() => !isLost() && location.assign(url("/wall")));
}

// Under ingress the origin is Home Assistant's, which has a worker of its own.
if (!isUnderIngress) navigator.serviceWorker?.register(url("/static/offline.js"), { scope: url("/") }).catch(() => {});
