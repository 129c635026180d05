// Asking Dobby for something, and saying so when that fails.

import { say } from "./wording.js";

const toast = document.getElementById("toast");
let fading;

export function tell(sentence) {
  toast.textContent = sentence;
  clearTimeout(fading);
  if (sentence) fading = setTimeout(tell, 12_000, "");
}

// Not randomUUID, which a page served over plain HTTP does not get.
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// Resolves to the answer if Dobby took it. Nothing is sent again unless a person asks again.
export async function request(method, path, body, key = newKey()) {
  tell("");
  try {
    const headers = { "Content-Type": "application/json", "Idempotency-Key": key };
    const speaker = document.getElementById("speaker")?.value;
    if (speaker) headers["Dobby-Speaker"] = encodeURIComponent(speaker);
    const response = await fetch(path, { method, headers, body: JSON.stringify(body), keepalive: true });
    const answer = await response.json();
    if (!response.ok) tell(answer.error);
    return response.ok && answer;
  } catch {
    tell(say("no_answer"));
    return false;
  }
}

// A button with data-post is one request, and cannot be pressed again until that is answered.
document.addEventListener("click", async ({ target }) => {
  const button = target.closest("button[data-post]");
  if (!button || button.hasAttribute("aria-busy")) return;
  button.setAttribute("aria-busy", true); // Disabling it would drop the keyboard's place.
  const taken = await request("POST", button.dataset.post, JSON.parse(button.dataset.body ?? "{}"));
  button.removeAttribute("aria-busy");
  if (taken) (button.isConnected ? button : document.body).dispatchEvent(new CustomEvent("taken", { bubbles: true, detail: taken }));
});
