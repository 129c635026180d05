// While a hand is on the page, whatever would move a control waits. What a card reads does not.

const AFTER_A_TOUCH = 900;
const LONGEST_HOLD = 10_000; // Something leaning on the screen must not hold back a breach.
const waiting = new Map();
let timer = null;
let since = 0;

export const isHeld = () => timer !== null;

// Of two changes under one key, the later takes the place of the earlier.
export function steadily(key, change) {
  waiting.delete(key);
  if (isHeld()) waiting.set(key, change);
  else change();
}

// For what the hand has itself asked for.
export function letGo() {
  clearTimeout(timer);
  timer = null;
  const changes = [...waiting.values()];
  waiting.clear();
  for (const change of changes) change();
}

function hold(time) {
  if (!isHeld()) since = performance.now();
  clearTimeout(timer);
  timer = setTimeout(letGo, time);
}

addEventListener("pointerdown", () => {
  if (!waiting.size) since = performance.now();
  hold(Math.max(AFTER_A_TOUCH, since + LONGEST_HOLD - performance.now()));
}, true);
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => hold(AFTER_A_TOUCH), true);
