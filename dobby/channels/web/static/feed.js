// The live feed. It resumes after the last line on the page, so nothing is lost or repeated.

const SILENCE = 25_000; // Dobby speaks at least every ten seconds.

export function connect({ cursor, layout, onNews, onLost }) {
  let socket, timer, failures = 0;

  function open() {
    const url = new URL(`/feed?after=${cursor() ?? ""}&layout=${layout()}`, location.href.replace(/^http/, "ws"));
    socket = new WebSocket(url);
    socket.onclose = lose;
    socket.onmessage = ({ data }) => {
      failures = 0;
      after(SILENCE, lose);
      onNews(JSON.parse(data));
    };
    after(SILENCE, lose);
  }

  function hangUp() {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }

  function lose() {
    hangUp();
    onLost();
    after(Math.min(5000, 250 * 2 ** failures++), open);
    // A WebSocket does not say why it was turned away.
    fetch("/api/thread?limit=1").then(({ status }) => status === 401 && location.reload(), () => {});
  }

  function after(delay, action) {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  }

  // A phone that slept holds a socket that only looks open.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    hangUp();
    open();
  });
  addEventListener("offline", lose);
  open();
}
