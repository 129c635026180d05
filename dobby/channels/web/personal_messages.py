"""The page and the JSON route for sending a person a message."""

from aiohttp import web
from pydantic import BaseModel, Field

from dobby.channels.web.bodies import as_json, body, form, idempotency_key, see
from dobby.channels.web.forms.state import FormState
from dobby.channels.web.layout import framed
from dobby.channels.web.middleware import ASKER
from dobby.channels.web.problems import status_for, unless_refused
from dobby.channels.web.services import SERVICES
from dobby.house import rights
from dobby.services.personal_messages import LONGEST
from dobby.understanding.intents import TellPeople
from dobby.values.decisions import Refusal
from dobby.values.text import Text, scrub

_LONGEST_TYPED = 4 * LONGEST
_FIELD_BY_RULE = {"recipient": "to", "range": "text"}

routes = web.RouteTableDef()


class PersonalMessageDraft(BaseModel, extra="forbid"):
    """Words for some people, given by their ids. An urgent message breaks quiet hours."""

    to: list[Text] = Field(max_length=100)
    text: Text
    urgent: bool = False


def _page(request: web.Request, state: FormState, status: int = 200) -> web.Response:
    services, asker = request.app[SERVICES], request[ASKER]
    known = services.personal_messages.recipients()
    people = {key: name for key, name in known.items() if key not in asker.people}
    return framed(
        request,
        "personal_message.html",
        status=status,
        form=state,
        people=people,
        phoneless=[key for key in people if not services.readings.house.people[key].notify],
        may_send=rights.may_change_things(asker),
        longest=LONGEST,
    )


@routes.get("/personal-messages")
async def show_form(request: web.Request) -> web.Response:
    return _page(request, FormState({"to": [], "text": "", "urgent": False}))


@routes.post("/personal-messages")
async def send_from_form(request: web.Request) -> web.Response:
    fields = await form(request)
    people, text = fields.getall("to", list[str]()), scrub(fields.get("text", ""), _LONGEST_TYPED)
    asked = TellPeople(tuple(people), text, is_urgent="urgent" in fields)
    sent = await request.app[SERVICES].personal_messages.send_by_hand(request[ASKER], asked)
    if not isinstance(sent, Refusal):
        return see("/")
    state = FormState({"to": people, "text": text, "urgent": asked.is_urgent})
    state.errors[_FIELD_BY_RULE.get(sent.rule)] = sent.reason
    return _page(request, state, status_for(sent.rule))


@routes.post("/api/personal-messages")
async def send(request: web.Request) -> web.Response:
    draft, asker = await body(request, PersonalMessageDraft), request[ASKER]
    asked = TellPeople(tuple(draft.to), draft.text, is_urgent=draft.urgent)
    messages = request.app[SERVICES].personal_messages
    line = unless_refused(await messages.send_by_hand(asker, asked, idempotency_key(request)))
    return as_json({"reply": line.text}, 202)
