// Draws the encoder's download again until it ends.

import { url } from "./urls.js";

const EVERY = 700;

for (let shown; (shown = document.querySelector("#encoder[data-under-way]")); ) {
  await new Promise((done) => setTimeout(done, EVERY));
  const html = await fetch(url("/admin/encoder")).then((it) => (it.ok ? it.text() : null)).catch(() => null);
  if (html !== null) shown.outerHTML = html;
}
