import { url } from "./urls.js";

// Nobody knows the time now, and a bright page must not light up the house at night.
if (location.pathname === url("/wall")) document.querySelector("link[media]").media = "all";

setInterval(async () => {
  const answer = await fetch(url("/healthz")).catch(() => null);
  if (answer?.headers.get("Content-Type")?.includes("json")) location.reload();
}, 2000);
