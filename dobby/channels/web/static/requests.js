// Asking Dobby for something, and saying so when that fails.

const problem = document.getElementById("problem");

// Not randomUUID, which a page served over plain HTTP does not get.
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// Resolves to whether Dobby took it. Nothing is sent again unless a person asks again.
export async function request(method, path, body, key = newKey()) {
  problem.textContent = "";
  try {
    const headers = { "Content-Type": "application/json", "Idempotency-Key": key };
    const speaker = document.getElementById("speaker")?.value;
    if (speaker) headers["Dobby-Speaker"] = encodeURIComponent(speaker);
    const response = await fetch(path, { method, headers, body: JSON.stringify(body) });
    const answer = await response.json();
    // A refusal has a command, and so a line of its own in the thread.
    if (!response.ok && !answer.command) problem.textContent = answer.error;
    return response.ok;
  } catch {
    problem.textContent = "Dobby did not answer. The thread will show whether it heard you.";
    return false;
  }
}

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html; // Rendered and escaped by Dobby.
  return template.content;
}

// A button with data-post is one request, and cannot be pressed again until that is answered.
export function watchPosts(then = () => {}) {
  document.addEventListener("click", async ({ target }) => {
    const button = target.closest("button[data-post]");
    if (!button) return;
    button.disabled = true;
    if (await request("POST", button.dataset.post, {})) then(button);
    button.disabled = false;
  });
}
