// Home Assistant always opens Dobby's home page, and keeps the rest of a notification's link itself.

import { url } from "./urls.js";

const tell = (type, rest) => parent.postMessage({ type: `home-assistant/${type}`, ...rest }, location.origin);

addEventListener("message", ({ source, origin, data }) => {
  if (source !== parent || origin !== location.origin || data?.type !== "home-assistant/properties") return;
  if (!/^\/breaches\/[\da-f-]{36}$/.test(data.route?.path)) return;
  // Otherwise every return to the home page would lead to the breach again.
  tell("navigate", { path: data.route.prefix, options: { replace: true } });
  location.replace(url(data.route.path));
});
tell("subscribe-properties");
