"""Model servers' dialects: what each adds to an answer, and the requests that it refuses."""

import re
from copy import deepcopy

from aiohttp import web


class Provider:
    """OpenAI's own format, which the others vary."""

    def __init__(self):
        self.answers = []

    def in_its_dialect(self, scripted):
        answer, step = deepcopy(scripted), len(self.answers)
        message = answer["choices"][0]["message"]
        message["role"] = "assistant"
        for index, call in enumerate(message.get("tool_calls", ())):
            call |= {"id": f"call_{step}_{index}", "type": "function"}
        self.add_to(message, step)
        self.answers.append(message)
        return answer

    def refusal_of(self, request):
        returned = [it for it in request["messages"] if it["role"] == "assistant"]
        given = self.answers[len(self.answers) - len(returned) :]
        calls = [call["id"] for it in returned for call in it["tool_calls"]]
        results = [it["tool_call_id"] for it in request["messages"] if it["role"] == "tool"]
        faults = [
            calls != results and "Each tool call must have one result.",
            *map(self.fault_in_tool, request.get("tools", ())),
            *map(self.fault_in, returned, given),
        ]
        fault = next(filter(None, faults), None)
        return web.json_response({"error": {"message": fault}}, status=400) if fault else None

    def add_to(self, message, _step):
        message |= {"refusal": None, "annotations": []}

    def fault_in_tool(self, _tool):
        return None

    def fault_in(self, returned, given):
        return _differs("id", returned["tool_calls"], given["tool_calls"])


class Gemini(Provider):
    """A step's first call is signed."""

    def add_to(self, message, step):
        for call in message.get("tool_calls", ())[:1]:
            call["extra_content"] = {"google": {"thought_signature": f"c2ln{step}+/=" * 900}}

    def fault_in(self, returned, given):
        unsigned = _differs("extra_content", returned["tool_calls"], given["tool_calls"])
        return unsigned or super().fault_in(returned, given)


class DeepSeek(Provider):
    """Its reasoning must come back even when it is empty."""

    def add_to(self, message, step):
        message["reasoning_content"] = "" if step % 2 else "A secret thought.\x00\n" * 300

    def fault_in(self, returned, given):
        return _differs("reasoning_content", [returned], [given])


class OpenRouter(Provider):
    def add_to(self, message, step):
        message["reasoning"] = "A secret thought."
        message["reasoning_details"] = [
            {"type": "reasoning.text", "text": "A secret thought.", "signature": None, "index": 0},
            {"type": "reasoning.encrypted", "data": f"opaque{step}", "index": 1},
        ]

    def fault_in(self, returned, given):
        altered = _differs("reasoning_details", [returned], [given])
        return altered or super().fault_in(returned, given)


class Mistral(Provider):
    """Content is a list of parts, ids have nine characters, and a stray key is refused."""

    def add_to(self, message, step):
        thought = {"type": "thinking", "thinking": [{"type": "text", "text": "A secret thought."}]}
        said = [{"type": "text", "text": message["content"]}] if message["content"] else []
        message["content"] = [thought, *said]
        for index, call in enumerate(message.get("tool_calls", ())):
            call |= {"id": f"aBcDe{step:02}{index:02}", "index": index}

    def fault_in(self, returned, given):
        if returned.keys() - {"role", "content", "tool_calls", "prefix"}:
            return "Extra inputs are not permitted."
        if not all(re.fullmatch("[A-Za-z0-9]{9}", it["id"]) for it in returned["tool_calls"]):
            return "A tool call id must be nine letters or digits."
        return _differs("content", [returned], [given])


class LocalServer(Provider):
    """The worst of llama.cpp, vLLM and LM Studio: thoughts in the text, and no ids."""

    def add_to(self, message, _step):
        message["content"] = f"A secret thought.\n</think>\n\n{message['content'] or ''}"
        for call in message.get("tool_calls", ()):
            call["id"] = ""

    def fault_in_tool(self, tool):
        return None if tool["function"].get("description") else "key 'description' not found"

    def fault_in(self, returned, _given):
        ids = {it["id"] for it in returned["tool_calls"] if it["id"]}
        return None if len(ids) == len(returned["tool_calls"]) else "Each call needs its own id."


def _differs(key, returned, given):
    is_same = [it.get(key) for it in returned] == [it.get(key) for it in given]
    return None if is_same else f"{key} must be passed back as it was given."


PROVIDERS = (Provider, Gemini, DeepSeek, OpenRouter, Mistral, LocalServer)
