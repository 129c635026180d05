"""The Phrasebook page, and its JSON routes."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from aiohttp import web
from pydantic import BaseModel

from dobby.channels.web.bodies import as_json, body, form, id_in_path, see
from dobby.channels.web.forms.state import FormState
from dobby.channels.web.layout import framed
from dobby.channels.web.middleware import ASKER, view_of
from dobby.channels.web.problems import Problem, Refused, status_for
from dobby.channels.web.services import SERVICES
from dobby.house import rights
from dobby.record.connections import RecordDown
from dobby.services.phrasebook.phrases import LONGEST, Phrase
from dobby.services.phrasebook.teaching import Objection
from dobby.services.phrasebook.wording import described
from dobby.standing.edits import Edit
from dobby.values.text import Text, scrub
from dobby.wording import say, sentences

_FORGOTTEN = say("That phrase has been forgotten.")
_LONGEST_TYPED = 1000

routes = web.RouteTableDef()


class PhraseDraft(BaseModel, extra="forbid"):
    """A phrase, and a sentence that says what it means. An edit with no `means` keeps its own."""

    text: Text
    means: Text = ""


def _find(request: web.Request, key: str) -> Phrase | None:
    known = request.app[SERVICES].phrasebook.seen_by(request[ASKER])
    return next((phrase for phrase in known if str(phrase.id) == key), None)


def _taught(request: web.Request, text: str, means: str, old: Phrase | None) -> Edit | Objection:
    view = view_of(request)
    room = view.house.room_key(view.usual_room)
    return request.app[SERVICES].phrase_teacher.teach(request[ASKER], text, means, room, old)


def _form_for(phrase: Phrase | None) -> FormState:
    if phrase is None:
        return FormState({"text": "", "means": ""})
    return FormState({"text": phrase.text, "means": "", "at": phrase.at.timestamp()})


async def _page(
    request: web.Request, status: int = 200, posted: Mapping[str, FormState] = {}
) -> web.Response:
    """Draw the phrases. `posted` holds a form that was refused, under its phrase's id or "new"."""
    services, asker, view = request.app[SERVICES], request[ASKER], view_of(request)
    phrasebook, missed = services.phrasebook, []
    with suppress(RecordDown):
        missed = await services.reports.not_understood(asker.person)
    known, new = phrasebook.seen_by(asker), _form_for(None)
    new.values["text"] = scrub(request.query.get("text", ""), LONGEST)
    return framed(
        request,
        "phrasebook.html",
        status=status,
        phrases=[
            (it, described(it.meaning, view), phrasebook.may_change(asker, it)) for it in known
        ],
        missed=[it for it in missed if len(it) <= LONGEST and not phrasebook.spelled(it, asker)],
        may_teach=rights.may_agree(asker),
        is_shared=rights.may_decide_for_the_family(asker, view.house),
        longest=LONGEST,
        problem=sentences(*(state.problem for state in posted.values())),
        forms={"new": new, **{str(it.id): _form_for(it) for it in known}, **posted},
    )


@routes.get("/phrasebook")
async def show_phrasebook(request: web.Request) -> web.Response:
    return await _page(request)


@routes.post("/phrasebook")
@routes.post("/phrasebook/{phrase}")
async def change_phrasebook(request: web.Request) -> web.Response:
    fields, key = await form(request), request.match_info.get("phrase", "new")
    teacher, asker, old = request.app[SERVICES].phrase_teacher, request[ASKER], _find(request, key)
    typed = {name: scrub(fields.get(name, ""), _LONGEST_TYPED) for name in ("text", "means")}
    state = _form_for(old)
    if old is None and key != "new":
        state.values |= {} if "forget" in fields else typed
        state.errors[None] = _FORGOTTEN
        return await _page(request, 404, {"new": state})
    if not state.take(typed, fields):
        return await _page(request, 409, {key: state})
    if old and "forget" in fields:
        edit = teacher.forget(asker, old)
    else:
        edit = _taught(request, typed["text"], typed["means"], old)
    if isinstance(edit, Objection):
        state.errors[edit.field] = edit.refusal.reason
        return await _page(request, status_for(edit.refusal.rule), {key: state})
    await teacher.commit(asker, edit)
    return see("/phrasebook")


def _phrase_in_path(request: web.Request) -> Phrase:
    if phrase := _find(request, str(id_in_path(request, "phrase"))):
        return phrase
    raise Problem(404, _FORGOTTEN)


def _phrase_json(phrase: Phrase, request: web.Request) -> dict[str, Any]:
    return {
        "id": phrase.id,
        "text": phrase.text,
        "does": described(phrase.meaning, view_of(request)),
        "shared": phrase.is_shared,
        "speaker": phrase.speaker,
        "at": phrase.at,
    }


async def _committed(request: web.Request, edit: Edit | Objection, status: int) -> web.Response:
    if isinstance(edit, Objection):
        raise Refused(edit.refusal)
    changed = await request.app[SERVICES].phrase_teacher.commit(request[ASKER], edit)
    return as_json(changed._asdict(), status)


@routes.get("/api/phrases")
async def get_phrases(request: web.Request) -> web.Response:
    known = request.app[SERVICES].phrasebook.seen_by(request[ASKER])
    return as_json({"phrases": [_phrase_json(phrase, request) for phrase in known]})


@routes.post("/api/phrases")
@routes.put("/api/phrases/{phrase}")
async def write_phrase(request: web.Request) -> web.Response:
    draft = await body(request, PhraseDraft)
    old = _phrase_in_path(request) if "phrase" in request.match_info else None
    edit = _taught(request, draft.text, draft.means, old)
    return await _committed(request, edit, 200 if old else 201)


@routes.delete("/api/phrases/{phrase}")
async def forget_phrase(request: web.Request) -> web.Response:
    edit = request.app[SERVICES].phrase_teacher.forget(request[ASKER], _phrase_in_path(request))
    return await _committed(request, edit, 200)
