// Hides the page until its modules have run, since until then its buttons would do nothing.
// This is not a module, so it runs before the body is parsed. The event comes even if a module fails.

document.documentElement.classList.add("loading");
document.addEventListener("DOMContentLoaded", () => {
  document.documentElement.classList.remove("loading");
  // A browser passes over a field that was hidden when it came to it.
  if (!document.querySelector(":target")) document.querySelector("[autofocus]")?.focus();
});
