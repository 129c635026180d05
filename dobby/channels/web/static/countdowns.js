// Kitchen timers: counting down by Dobby's clock, and making a sound while one of this person's rings.

import { now, onNews } from "./feed.js";
import { morphChildren, parse } from "./morph.js";
import { tell } from "./requests.js";
import { steadily } from "./steady.js";
import { say } from "./wording.js";

const [TICK, BETWEEN_CHIMES] = [200, 1600];
const countdowns = document.getElementById("countdowns");
let audio, chiming, hasWarned;

function asClock(milliseconds) {
  const seconds = Math.max(0, Math.ceil(milliseconds / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const parts = hours ? [hours, minutes, seconds % 60] : [minutes, seconds % 60];
  return parts.map((part, at) => String(part).padStart(at ? 2 : 1, "0")).join(":");
}

function count() {
  for (const figure of document.querySelectorAll(".countdown [role=timer]")) {
    const text = asClock(figure.dataset.left ?? figure.dataset.due - now());
    if (figure.textContent !== text) figure.textContent = text;
  }
}

function chime() {
  audio ??= new AudioContext();
  audio.resume();
  if (audio.state !== "running") {
    // A browser keeps a page silent until it has been touched. Starting takes a moment in any case.
    if (!hasWarned && navigator.userActivation?.hasBeenActive === false) tell(say("no_sound"));
    hasWarned = true;
    return;
  }
  navigator.vibrate?.([150, 100, 150]);
  [880, 1175, 880, 1175].forEach((pitch, at) => {
    const starts = audio.currentTime + at * 0.2;
    const [tone, loudness] = [new OscillatorNode(audio, { frequency: pitch }), new GainNode(audio, { gain: 0 })];
    loudness.gain.setValueAtTime(0.5, starts);
    loudness.gain.exponentialRampToValueAtTime(0.01, starts + 0.18);
    tone.connect(loudness).connect(audio.destination);
    tone.start(starts);
    tone.stop(starts + 0.19);
  });
}

function sound(isRinging) {
  if (isRinging === Boolean(chiming)) return;
  clearInterval(chiming);
  chiming = isRinging && setInterval(chime, BETWEEN_CHIMES);
  if (isRinging) chime();
}

// Safari starts sound only from within a touch, so it is started by the first, and kept for later.
addEventListener("click", () => (audio ??= new AudioContext()).resume(), { once: true });

onNews((news) => {
  if (!("countdowns" in news)) return;
  const fresh = parse(news.countdowns.trim());
  sound(Boolean(fresh.querySelector("[data-sounds]"))); // The sound never waits for a finger to lift.
  steadily(countdowns, () => {
    morphChildren(countdowns, fresh);
    count();
  });
});
setInterval(count, TICK);
count();
