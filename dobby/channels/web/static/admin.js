// Conveniences for the admin, schedule and watch pages, whose forms work without them.

import { watchPosts } from "./requests.js";

function offerOwnActions(row) {
  const [device, action] = row.querySelectorAll("select");
  const able = device.selectedOptions[0].dataset.actions?.split(" ");
  if (!able) return;
  for (const option of action.options) option.hidden = !able.includes(option.value);
  if (action.selectedOptions[0].hidden) action.value = able[0];
}

document.querySelectorAll(".steps li").forEach(offerOwnActions);
document.addEventListener("change", ({ target }) => {
  if ("tickAll" in target.dataset) {
    for (const box of target.form.querySelectorAll("[name=entity]")) box.checked = target.checked;
  }
  const row = target.closest(".steps li");
  if (!row) return;
  if (!row.nextElementSibling && row.querySelector("select").value) row.after(row.cloneNode(true));
  offerOwnActions(row);
});
document.addEventListener("click", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});
watchPosts(() => location.reload());
