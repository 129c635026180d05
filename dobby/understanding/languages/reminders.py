"""From a request for a reminder to its frame. Its words stay as they were typed."""

from collections.abc import Sequence

from dobby.understanding.english.reminder_times import ReminderTime, reminder_time_of
from dobby.understanding.english.words import words_of
from dobby.understanding.frames import Frame, FrameKind
from dobby.understanding.languages import time_pieces
from dobby.understanding.languages.language import Language, Said
from dobby.understanding.languages.passage import Passage
from dobby.understanding.languages.patterns import filled, has
from dobby.understanding.languages.time_pieces import Piece
from dobby.understanding.resolve.periods import Calendar
from dobby.values.text import unaccented


def reminder_in(said: Said, language: Language, calendar: Calendar) -> Frame | None:
    """Raises `NoSuchDate` for a time that cannot be."""
    pieces = time_pieces.pieces_in(said.plain, language, language.reminder_times)
    if not _request(time_pieces.without(said.plain, pieces), language):
        return None
    runs = [it for it in _runs(pieces, said.plain) if not _is_a_deadline(it, said.plain, language)]
    taken = _its_own(runs, calendar)
    if not (request := _request(time_pieces.without(said.plain, taken), language)):
        return None
    who, about = request
    text = about.without_any(language.before_a_text).without_any(language.after_a_text)
    has_a_lead = bool(language.opens_a_text.match(about.text))
    if not has_a_lead and language.negation.match(about.text):
        return None
    # In "remind me next month at 7 to ...", 7 o'clock today would be wrong.
    is_in_doubt = has(language.vague_time, time_pieces.without(text, pieces).text)
    if is_in_doubt and not has_a_lead:
        return None
    text = text.without_any(language.before_a_lone_verb)
    is_denied = bool(language.negation.fullmatch(text.part(range(-1, len(text.tokens))).text))
    slots = {
        "text": text.as_typed(keeping=said.plain.taken),
        "who": tuple(who.split()),
        "when": words_of(time_pieces.in_english(taken, calendar)),
        "joiner": "to",
        "left_out": "",
        "early": 0,
        "has_two_times": any(_has_two_clocks(run) for run in runs[:1]),
        "is_plain": not said.plain.text.startswith(f"{unaccented(who)} "),  # Or it may be no name.
        "is_loose": (is_in_doubt or is_denied) and bool(taken),
    }
    return Frame(FrameKind.REMIND, slots)


def _request(passage: Passage, language: Language) -> tuple[str, Passage] | None:
    """Who is to be reminded, and the words that follow."""
    for pattern, who in language.reminders:
        if found := pattern.fullmatch(passage.text):
            slots = {slot: passage.part(words) for slot, words in filled(found).items()}
            about = slots.get("text", passage.part(range(0)))
            return who.format(who=slots["who"].as_typed() if "who" in slots else ""), about
    return None


def _runs(pieces: Sequence[Piece], passage: Passage) -> list[list[Piece]]:
    """Those that stand side by side."""
    runs, end = list[list[Piece]](), -1
    for piece in pieces:
        start = passage.tokens.index(piece.tokens[0])
        if start != end:
            runs.append([])
        runs[-1].append(piece)
        end = start + len(piece.tokens)
    return runs


def _is_a_deadline(run: list[Piece], passage: Passage, language: Language) -> bool:
    """As in "to pay before 6", or "not at 6"."""
    before = passage.part(range(passage.tokens.index(run[0].tokens[0])))
    return bool(language.before_a_deadline.search(before.text))


def _its_own(runs: list[list[Piece]], calendar: Calendar) -> list[Piece]:
    """The reminder's time. In "at 8, of the dentist tomorrow", the second belongs to its words."""
    taken, known = list[Piece](), ReminderTime()
    for run in runs:
        english = time_pieces.in_english(taken + run, calendar)
        more = reminder_time_of(words_of(english), calendar.today)
        if more and (not known.is_exact or (more.recurs and not known.recurs)):
            taken, known = taken + run, more
    return taken


def _has_two_clocks(run: list[Piece]) -> bool:
    return sum(it.english.startswith("at ") and ":" in it.english for it in run) > 1
