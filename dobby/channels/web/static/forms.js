// What every posted form does in a browser: it keeps what was typed, and shows errors beside fields.

import { say } from "./wording.js";

const DRAFTS = "dobby-drafts";

// A form that has been typed in or sent is not redrawn: its hidden fields say what it was drawn from.
for (const type of ["input", "submit"]) {
  document.addEventListener(type, ({ target }) => target.closest("form[method=post]")?.classList.add("touched"));
}

// Sending one form replaces the page, so what is typed in its other forms is carried over.
document.addEventListener("submit", ({ target }) => {
  const others = [...document.querySelectorAll("form.entry.touched[action]")].filter((it) => it !== target);
  const drafts = others.map((form) => [form.getAttribute("action"), [...new FormData(form)]]);
  sessionStorage.setItem(DRAFTS, JSON.stringify(drafts));
});
for (const [action, fields] of JSON.parse(sessionStorage.getItem(DRAFTS)) ?? []) {
  const form = document.querySelector(`form[action="${CSS.escape(action)}"]`);
  if (!form) continue;
  for (const [name, value] of fields) if (form.elements[name]) form.elements[name].value = value;
  form.classList.add("touched");
}
sessionStorage.removeItem(DRAFTS);

function clearError(input) {
  if (!input.nextElementSibling?.matches(".error[data-own]")) return;
  input.nextElementSibling.remove();
  input.removeAttribute("aria-invalid");
}

function showError(input) {
  clearError(input);
  const error = Object.assign(document.createElement("strong"), { className: "error", textContent: say(`unreadable_${input.type}`) });
  error.setAttribute("role", "alert");
  error.dataset.own = "";
  input.setAttribute("aria-invalid", true);
  input.after(error);
}

// A browser sends 31 February, or a number that it cannot read, as an empty field.
document.addEventListener("submit", (event) => {
  if (event.submitter?.formNoValidate) return;
  const wrong = [...event.target.querySelectorAll("input:enabled")].filter((it) => it.validity.badInput && it.offsetParent);
  if (!wrong.length) return;
  event.preventDefault();
  wrong.forEach(showError);
  wrong[0].focus();
});
document.addEventListener("input", ({ target }) => clearError(target));

document.addEventListener("click", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});
