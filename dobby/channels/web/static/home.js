import { connect } from "./feed.js";
import { layout, showBoard, showCards, watchControls } from "./board.js";
import { showCountdowns } from "./countdowns.js";
import { parse, watchPosts } from "./requests.js";
import { watchScreen } from "./screen.js";
import { keepProposals, lastLine, showLines, watchThread } from "./thread.js";

const trouble = document.getElementById("trouble");

watchControls();
watchThread();
watchScreen();
watchPosts((button) => button.matches(".undo") && button.remove());
connect({
  cursor: lastLine,
  layout,
  onNews(news) {
    if (news.outlook && news.outlook !== document.body.dataset.outlook) return location.reload();
    if (news.lines) showLines(news.lines);
    if (news.proposals) keepProposals(news.proposals);
    if (news.board) showBoard(news.board);
    if ("breaches" in news) document.getElementById("breaches").replaceChildren(parse(news.breaches));
    if (!news.cards) return;
    showCards(news.cards);
    showCountdowns(news.now);
    document.body.classList.remove("lost");
    if (trouble.textContent !== news.trouble) trouble.textContent = news.trouble;
  },
  onLost() {
    document.body.classList.add("lost");
    trouble.textContent = "This page has lost Dobby, so what it shows may be out of date. Reconnecting…";
  },
});
