setInterval(async () => {
  const answer = await fetch("/healthz").catch(() => null);
  if (answer?.headers.get("Content-Type")?.includes("json")) location.reload();
}, 2000);
