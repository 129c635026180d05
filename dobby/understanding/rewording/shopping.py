"""Guesses for the shopping list. The encoder judges only whether a shop could sell the thing."""

from dobby.understanding.english.caveats import has_a_caveat
from dobby.understanding.english.shortages import shortage_in
from dobby.understanding.english.words import words_of
from dobby.understanding.guesses import Candidate
from dobby.understanding.intents import RunCommands
from dobby.understanding.resolve.request import Group
from dobby.understanding.rewording.attempt import READ_IN_PART, Attempt, guessed

_LEAST_LIKE_IF_RUN_OUT, _LEAST_LIKE_IF_NEEDED = 0.3, 0.55
_ONLY_NEEDED = 0.6  # A need may have another answer than shopping, so a model is asked first.
_BREWED = ("coffee", "tea")  # Whoever needs one wants it made.
_IS_SOLD = {
    True: "milk|bread|eggs|butter|cheese|cereal|rice|pasta|flour|sugar|salt|cooking oil|sauce|jam"
    "|fruit|apples|vegetables|onions|meat|fish|juice|beer|wine|tea|coffee|snacks|cookies"
    "|toilet paper|kitchen roll|soap|shampoo|toothpaste|detergent|bleach|dishwasher tablets"
    "|rubbish bags|foil|batteries|light bulbs|nappies|pet food|painkillers|printer ink|stamps",
    False: "time|ideas|luck|patience|breath|energy|money|space|options|shape|control|work|town"
    "|the office|the house|here|bed|help|sleep|rest|a holiday|a break|advice|information|news"
    "|directions|a taxi|a ticket|a recipe|a doctor|a plumber|light|heat|air|music|quiet|power"
    "|hot water|signal|data|charge|a drink|food delivered|a restaurant|people",
}


def shopping(attempt: Attempt) -> list[Candidate]:
    """An item to add, for "we're out of soap" and the like."""
    sentence = attempt.request.sentence
    # As typed, since the "no" of "no soap left" passes for a pleasantry.
    found = shortage_in(sentence.plain().words) or shortage_in(words_of(sentence.text))
    if not found or sentence.doubtful or has_a_caveat(item := found.item):
        return []
    if not found.has_run_out and (item[-1] in _BREWED or attempt.names_in(item)):
        return []
    is_sold, likeness = attempt.ranked(item, _IS_SOLD)[0]
    least = _LEAST_LIKE_IF_RUN_OUT if found.has_run_out else _LEAST_LIKE_IF_NEEDED
    if not is_sold or likeness < least:
        return []
    for name in ("shopping list", "list"):
        read = attempt.part(("add", *item, "to", "the", *name.split())).read(Group.FOR_NOW)
        if read and isinstance(read.intent, RunCommands):
            confidence = READ_IN_PART if found.has_run_out else _ONLY_NEEDED
            return [guessed(read.intent, read.frame, confidence)]
    return []
