"""Whether the words of a request bear out what a model chose."""

from collections.abc import Sequence

from dobby.ai import checks
from dobby.ai.doubts import has_a_caveat_in, without_words_of
from dobby.ai.questions import UtteranceKind, what_it_asks
from dobby.readings.latest import View
from dobby.understanding.device_search import names_in
from dobby.understanding.english.words import Sentence
from dobby.understanding.intents import (
    CallTool,
    Confirm,
    RunCommands,
    RunScene,
    SpeakerContext,
    WhichDevice,
)
from dobby.wording import say


def held_against(
    choice: RunCommands | RunScene,
    request: str,
    view: View,
    context: SpeakerContext,
    *,
    is_swayed: bool,
    is_all_it_chose: bool,
) -> RunCommands | RunScene | WhichDevice | Confirm:
    """The choice itself, or the question that a doubt about it becomes."""
    is_a_request = what_it_asks(request, view) is UtteranceKind.FOR_A_CHANGE
    if isinstance(choice, RunCommands):
        return checks.checked(
            choice.commands,
            request,
            view,
            names_in(view),
            context,
            is_swayed=is_swayed,
            may_be_a_question=not is_a_request,
        )
    is_plain = is_a_request and is_all_it_chose and not is_swayed
    is_plain = is_plain and not has_a_caveat_in(context.language, request)
    if is_plain and checks.suits_a_scene(choice.scene, request, view):
        return choice
    name = view.house.scenes[choice.scene].name
    return Confirm(say("Shall I run {scene}, and nothing else?", scene=name), choice)


def plainly_asks_for(calls: Sequence[CallTool], request: str, view: View) -> bool:
    """Whether it is a request for now, once the calls' own arguments are set aside."""
    values = (value for each in calls for value in each.call.arguments.values())
    words = without_words_of(values, Sentence.of(request).words)
    is_a_request = what_it_asks(request, view) is UtteranceKind.FOR_A_CHANGE
    return is_a_request and checks.is_plainly_for_now(words, view)
