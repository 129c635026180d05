// Keeps what is typed in a set-up step and not yet sent, so that a reload or Back loses nothing.

const form = document.querySelector("form[data-revision]");
const store = `dobby-set-up ${location.pathname}${location.search}`;
const isTick = (input) => ["checkbox", "radio"].includes(input.type);
const keyOf = (input) => (input.type === "checkbox" ? `${input.name} ${input.value}` : input.name);

// The revision changes once Dobby has taken the form, and what was kept is then out of date.
const kept = JSON.parse(sessionStorage.getItem(store));
const typed = kept && kept.revision === form?.dataset.revision ? kept.typed : {};
const keep = () => sessionStorage.setItem(store, JSON.stringify({ revision: form.dataset.revision, typed }));

if (form) {
  keep();
  for (const input of form.elements) {
    const value = typed[keyOf(input)];
    if (value === undefined) continue;
    if (isTick(input)) input.checked = input.type === "radio" ? input.value === value : value;
    else input.value = value;
    input.closest("details")?.setAttribute("open", "");
  }
  form.addEventListener("input", ({ target }) => {
    // A token that is pasted into the wrong box is a secret too.
    if ("secret" in target.dataset || /eyJ[\w-]+\./.test(target.value)) return;
    typed[keyOf(target)] = target.type === "checkbox" ? target.checked : target.value;
    keep();
  });
  form.addEventListener("submit", ({ submitter }) => submitter?.setAttribute("aria-busy", true));
  addEventListener("pageshow", () => form.querySelector("[aria-busy]")?.removeAttribute("aria-busy"));
  // In a long list, a keyboard's Go key should finish the name, and not the whole step.
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !event.target.matches(".choice input")) return;
    event.preventDefault();
    if (!isTick(event.target)) event.target.closest(".choice").querySelector("[type=checkbox]").focus();
  });
}
