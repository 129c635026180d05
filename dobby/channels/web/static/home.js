import { connect } from "./feed.js";
import { showCards, watchControls } from "./board.js";
import { lastLine, showLines, watchThread } from "./thread.js";

const trouble = document.getElementById("trouble");

watchControls();
watchThread();
connect({
  cursor: lastLine,
  onNews(news) {
    if (news.lines) showLines(news.lines);
    if (!news.cards) return;
    showCards(news.cards);
    document.body.classList.remove("lost");
    if (trouble.textContent !== news.trouble) trouble.textContent = news.trouble;
  },
  onLost() {
    document.body.classList.add("lost");
    trouble.textContent = "This page has lost Dobby, so what it shows may be out of date. Reconnecting…";
  },
});
