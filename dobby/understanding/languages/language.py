"""A language's templates, made ready to match. Each is compiled when it is first spoken."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import NamedTuple, TypeAlias

from hassil.numbers import get_rbnf_engine

from dobby.understanding.languages.passage import Passage, Token
from dobby.understanding.languages.patterns import expression, filled, has
from dobby.understanding.languages.phrasing import Phrasing
from dobby.understanding.languages.time_slots import TimeSlots
from dobby.values.text import plain_spellings, unaccented

Rules: TypeAlias = list[tuple[re.Pattern[str], str]]

_THOUSANDS = r"[1-9]\d{0,2}(?:\.\d{3})+(?!\d)"
# A point between digits is a colon, as in a time or a date, unless one digit follows it.
_TOKEN = re.compile(
    rf"{_THOUSANDS}|\d+(?:,\d+|\.\d(?![\d.])|(?:/\d+)+)?|(?<=\d)[.:](?=\d)|[^\W\d_]+"
    r"|(?<!\w)-(?=\d)|[^\s.,;:!?¿¡…'’‘`´\"“”„«»-]"
)
_GREETING = "(?:(?:hey|hi|ok|okay|hallo|hola|salut|oye|hoi) )?dobby "
_LARGEST_SPELLED, _LONGEST_SPELLED = 180, 4


class Said(NamedTuple):
    """One sentence."""

    whole: Passage
    plain: Passage  # Without its politeness.
    only_asks: bool  # It has a question mark, and nothing that makes it a request.
    denies: bool  # It opens with a "not". In Spanish, only a comma makes that a "no".


class Language:
    """Its attributes are those of its `Phrasing`, compiled."""

    def __init__(self, code: str, phrasing: Phrasing) -> None:
        self.phrasing = phrasing
        self.slots = TimeSlots(code, phrasing)
        self._numbers = _spelled_numbers(code, self._pattern(phrasing.one))
        weekday = self.slots.expressions["weekday"].rstrip()
        self._compounds = [
            re.compile(f"({stem})({expression(ends)})")
            for stem, ends in (
                (r"\w\w+?", phrasing.compound_ends),
                (weekday, phrasing.after_a_weekday),
            )
            if ends
        ]
        self._opener = re.compile(f"^{expression(phrasing.opener)}+")
        self._closer = re.compile(f"{expression(phrasing.closer)}+$")
        self._idle = self._pattern(f"{phrasing.please}|{phrasing.filler}")
        self._asking = self._pattern(f"{phrasing.opener}|{phrasing.please}|{phrasing.will_you}")
        self._greeting = re.compile(f"^{_GREETING}")
        leading = expression(f"{phrasing.opener}|{phrasing.please}|{phrasing.from_now_on}")
        self.preamble = re.compile(f"^(?:{_GREETING})?{leading}*")
        self.before_a_meaning = re.compile(f"^{expression(phrasing.before_a_meaning)}+")
        self.joiner = self._pattern(phrasing.joiner)
        self.small_word = self._pattern(phrasing.small_words)
        self.negation = self._pattern(phrasing.negation)
        self.vague_time = self._pattern(phrasing.vague_time)
        self.by_so_much = self._pattern(phrasing.by_so_much)
        self.before_a_text = re.compile(f"^{expression(phrasing.before_a_text)}")
        self.i_mean = re.compile(f"^{expression(phrasing.i_mean)}")
        self.opens_a_text = self._pattern(
            "|".join(filter(None, (phrasing.before_a_text, phrasing.that)))
        )
        self.after_a_text = re.compile(f"{expression(phrasing.after_a_text)}$")
        self.before_a_deadline = re.compile(
            f"(?<![^ ]){expression(f'{phrasing.before_a_deadline}|{phrasing.negation}')}$"
        )
        self.before_a_lone_verb = re.compile(
            rf"^{expression(phrasing.before_a_lone_verb)}(?=\w+ $)"
        )
        self.length, self.number = self._pattern("<length>"), self._pattern("<number>")
        self.times = self._rules(phrasing.times)
        self.clock = re.compile(expression("<clock>", self.slots.expressions, named=True))
        self.command_times = self._rules(phrasing.command_times)
        self.alarm_times = self._rules(phrasing.alarm_times)
        self.reminder_times = self._rules(phrasing.reminder_times)
        self.sayings = self._rules(phrasing.sayings)
        self.answers = self._rules(phrasing.answers)
        self.reminders = self._rules(phrasing.reminders)
        self.phrases = self._rules(phrasing.phrases)
        [(self.bare_forget, _)] = self._rules({phrasing.bare_forget: ""})
        self._commands = self._rules(phrasing.commands)

    def said(self, text: str) -> Said:
        typed = unicodedata.normalize("NFC", text)
        whole = Passage(typed, tuple(self._in_digits(list(self._tokens(typed)))))
        plain = whole.without_any(self._greeting).without_any(self._idle)
        plain = plain.without_any(self._opener).without_any(self._closer)
        is_a_question = "?" in typed or "¿" in typed
        only_asks = is_a_question and not has(self._asking, whole.text)
        return Said(whole, plain, only_asks, self._denies(plain))

    def glosses_as_an_answer(self, text: str) -> list[str]:
        """Those that need no slot filled, such as "yes" and "the first"."""
        said = self.said(text)
        return [
            gloss
            for pattern, gloss in (*self.answers, *self.sayings)
            if "{" not in gloss
            and any(pattern.fullmatch(it.text) for it in (said.plain, said.whole))
        ]

    def wordings_of(self, command: Passage) -> Iterator[str]:
        """As it was typed, and then as each stock sentence that it may stand for."""
        yield command.as_typed()
        for pattern, plain in self._commands:
            if found := pattern.fullmatch(command.text):
                slots = {slot: command.part(it).as_typed() for slot, it in filled(found).items()}
                yield plain.format_map(slots)

    def _denies(self, passage: Passage) -> bool:
        if len(passage.tokens) < 2 or not self.negation.match(passage.text):
            return False
        first, second = passage.tokens[:2]
        return passage.typed[first.ends : second.starts].isspace()

    def _tokens(self, typed: str) -> Iterator[Token]:
        for found in _TOKEN.finditer(typed):
            plain, (starts, ends) = unaccented(found[0]), found.span()
            compounds = (it.fullmatch(f"{plain} ") for it in self._compounds)
            if re.fullmatch(_THOUSANDS, plain):
                yield Token(plain.replace(".", ""), starts, ends)
            elif parts := next(filter(None, compounds), None):
                joint = ends - len(parts[2].strip())
                yield from (Token(parts[1], starts, joint), Token(parts[2].strip(), joint, ends))
            else:
                yield Token(":" if plain == "." else plain.replace(",", "."), starts, ends)

    def _in_digits(self, tokens: list[Token]) -> Iterator[Token]:
        while tokens:
            sizes = range(min(_LONGEST_SPELLED, len(tokens)), 0, -1)
            spelled = ((size, " ".join(it.plain for it in tokens[:size])) for size in sizes)
            size, words = next((it for it in spelled if it[1] in self._numbers), (1, ""))
            plain = self._numbers.get(words, tokens[0].plain)
            yield Token(plain, tokens[0].starts, tokens[size - 1].ends)
            tokens = tokens[size:]

    def _pattern(self, template: str) -> re.Pattern[str]:
        return re.compile(expression(template, self.slots.expressions))

    def _rules(self, table: Mapping[str, str]) -> Rules:
        slots = {
            **self.slots.expressions,
            "stem": r"[^\W\d]+ ",
            "text": r"(?:\S+ )+?",
        }
        no_person = f"{self.phrasing.small_words}|{self.phrasing.before_a_text}"
        slots["who"] = rf"(?!{expression(no_person)})\S+ "
        slots |= dict.fromkeys(("any", "phrase", "means", "quoted", "lesson"), slots["text"])
        unfit = expression(f"{self.phrasing.joiner}|{self.phrasing.in_no_name}")
        slots["name"] = rf"(?:(?!{unfit})[^\W\d]+ ){{1,3}}?"
        return [(re.compile(expression(it, slots, named=True)), table[it]) for it in table]


@cache
def language_for(code: str) -> Language:
    return Language(code, import_module(f"{__package__}.{code}").PHRASING)


def _spelled_numbers(code: str, article: re.Pattern[str]) -> dict[str, str]:
    """From "vingt cinq" to "25". One is left as a word, since it is an article too."""
    engine, numbers = get_rbnf_engine(code), dict[str, str]()
    for number in range(_LARGEST_SPELLED + 1):
        spellings = engine.format_number(number).text_by_ruleset
        for words in (it for ruleset, it in spellings.items() if "ordinal" not in ruleset):
            for way in plain_spellings(words.replace("\u00ad", "").replace("-", " ")):
                numbers[way] = str(number)
    return {words: it for words, it in numbers.items() if not article.fullmatch(f"{words} ")}
