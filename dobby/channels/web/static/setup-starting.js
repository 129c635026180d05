// Moves on once the house has started. Until then, Dobby answers this page's address with 202.

const EVERY = 500;
const SILENT_AFTER = 20;  // Tries. Dobby is away for a moment while the house takes over its port.

for (let missed = 0; ; ) {
  await new Promise((done) => setTimeout(done, EVERY));
  const answer = await fetch(location.href, { method: "HEAD" }).catch(() => null);
  const isAway = !answer || [502, 504].includes(answer.status); // A proxy answers for Dobby.
  if (!isAway && answer.status !== 202) break;
  missed = isAway ? missed + 1 : 0;
  document.getElementById("silent").hidden = missed < SILENT_AFTER;
}
location.reload();
