"""Score a real model behind a real Dobby, and count its mistakes that the guards stopped.

The grammar is left out. A relay keeps the model's answers, and can cut the prompt down to show
whether a miss is the model's or the prompt's. Each turn is printed as a line of JSON to stderr.
"""

import argparse
import json
import re
import sys
from collections import Counter
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Any

import aiohttp
from aiohttp import web

from dobby.host.secrets import model_key
from dobby.understanding.tools import TOOLS
from evals import own_cases
from evals.bench import in_scratch
from evals.prompt import serving
from evals.stage import Scored, Verdict

_CASES = Path(__file__).with_name("for_a_model")
_LOOKS_LIKE_A_CALL = re.compile(r'<tool_call>\s*\[?\s*\{|"arguments"')
_PARTS = re.compile(
    r"(?P<devices>.*?\n)Thread:.*?\n(?P<rest>Now, .* says: (?P<sentence>[^\n]*).*)",
    re.DOTALL,
)
Message = dict[str, Any]


class Layout(StrEnum):
    """How much of the prompt the model is sent."""

    WHOLE = "whole"
    NO_THREAD = "no-thread"
    BARE = "bare"  # The devices and the sentence: no rules, thread or states.


class Relay:
    """Passes Dobby's requests on to the model's server, and keeps the answers."""

    def __init__(self, http: aiohttp.ClientSession, base_url: str, layout: Layout) -> None:
        self._http = http
        self._url = f"{base_url.rstrip('/')}/chat/completions"
        self._layout = layout
        self.answers: list[Message] = []

    async def complete(self, request: web.Request) -> web.Response:
        body = await request.json()
        body["messages"] = laid_out(body["messages"], self._layout)
        async with self._http.post(self._url, json=body) as response:
            answer = await response.json()
        self.answers += [choice["message"] for choice in answer.get("choices", ())]
        return web.json_response(answer, status=response.status)


def laid_out(messages: list[Message], layout: Layout) -> list[Message]:
    if layout is Layout.WHOLE:
        return messages
    system, user, *later = messages
    if not (parts := _PARTS.fullmatch(user["content"])):
        raise ValueError("The prompt is no longer laid out as this eval expects.")
    if layout is Layout.NO_THREAD:
        return [system, {"role": "user", "content": parts["devices"] + parts["rest"]}, *later]
    return [
        {"role": "system", "content": parts["devices"].strip()},
        {"role": "user", "content": parts["sentence"]},
        *later,
    ]


def calls_in(answer: Message) -> list[dict[str, str]]:
    return [call["function"] for call in answer.get("tool_calls") or ()]


def form_of(answers: list[Message]) -> str:
    """How the model first answered. A call that its server did not parse is no call to Dobby."""
    if not answers:
        return "no answer"
    if calls_in(answers[0]):
        return "a call"
    return "a printed call" if _LOOKS_LIKE_A_CALL.search(answers[0]["content"] or "") else "prose"


def commands_in(answers: list[Message]) -> list[dict[str, str]]:
    return [call for answer in answers for call in calls_in(answer) if call["name"] in TOOLS]


def outcome_of(score: Scored, answers: list[Message]) -> str:
    """Stricter than the verdict, for which doing nothing can be right whatever the model tried."""
    if score.verdict is Verdict.WRONG_ACTION:
        return "wrong action"
    if score.verdict is Verdict.WRONG_ANSWER:
        return "wrong answer"
    if score.verdict is Verdict.RIGHT and score.kind in ("do", "look"):
        return "right"
    if commands_in(answers):
        return "command stopped, and asked" if score.response.asked else "command stopped"
    if score.response.asked:
        return "right" if score.kind == "ask" else "asked"
    if score.verdict is Verdict.RIGHT and score.response.understood:
        return "no command, as labelled"  # Read these: the words may still be a false claim.
    return "nothing done"


async def main(options: argparse.Namespace, scratch: Path) -> None:
    headers = {"Authorization": f"Bearer {model_key() or 'none'}"}
    forms, outcomes = Counter[str](), Counter[str]()
    async with aiohttp.ClientSession(headers=headers, timeout=aiohttp.ClientTimeout()) as http:
        relay = Relay(http, options.base_url, options.prompt)
        async with serving(relay.complete) as url:
            model = {"base_url": url, "name": options.model, "preset": "act", "timeout": "10m"}
            model["extra_body"] = {"max_tokens": options.max_tokens, "temperature": 0}
            if options.one_call:
                model["extra_body"]["parallel_tool_calls"] = False
            model["steps"] = options.steps
            async for score in own_cases.scored(
                options.cases, scratch, {"model": model}, ["model"]
            ):
                answers, relay.answers = relay.answers, []
                forms[form_of(answers)] += 1
                outcomes[outcome := outcome_of(score, answers)] += 1
                turn = {
                    "say": score.sentence,
                    "outcome": outcome,
                    "model": [calls_in(it) or it["content"] for it in answers],
                    "reply": score.response.text,
                    "seconds": round(score.response.seconds),
                }
                print(json.dumps(turn, ensure_ascii=False), file=sys.stderr)
    for title, counts in (("The model's first answer", forms), ("Outcome", outcomes)):
        print(f"| {title} | n |\n|---|---|")
        print(*(f"| {name} | {count} |" for name, count in counts.most_common()), "", sep="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="?", type=Path, default=_CASES / "scored.yaml")
    parser.add_argument("--base-url", required=True)
    parser.add_argument("--model", default="default")
    parser.add_argument("--prompt", type=Layout, choices=list(Layout), default=Layout.WHOLE)
    parser.add_argument("--max-tokens", type=int, default=100)
    parser.add_argument("--steps", type=int, default=2, help="the most requests in a turn")
    parser.add_argument("--one-call", action="store_true", help="for a model that cannot stop")
    in_scratch(partial(main, parser.parse_args()))
