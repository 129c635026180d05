// Moves on once the house has started. Until then, Dobby answers this page's address with 202.

const EVERY = 500;
const SILENT_AFTER = 20;  // Tries. Dobby is away for a moment while the house takes over its port.

for (let missed = 0; ; ) {
  await new Promise((done) => setTimeout(done, EVERY));
  const answer = await fetch(location.href, { method: "HEAD" }).catch(() => null);
  if (answer && answer.status !== 202) break;
  missed = answer ? 0 : missed + 1;
  document.getElementById("silent").hidden = missed < SILENT_AFTER;
}
location.reload();
