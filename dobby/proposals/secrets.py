"""Recognising a sentence that gives away a code or a password."""

import re
import unicodedata

_DIGIT = r"(?:\d|\b(?:zero|oh|one|two|three|four|five|six|seven|eight|nine)\b)"
_DIGITS = re.compile(rf"{_DIGIT}(?:[ .,*#-]{{0,2}}{_DIGIT}){{2,}}")  # Three or more, however said.
_LETTERS_AND_DIGITS = re.compile(r"\b(?=\w*\d)(?=[a-z]|\d+[a-z]+\d)\w{4,}")
# What follows these is no secret.
_OPEN_CODE = re.compile(
    r"\b(zip|post|postal|area|country|dialling|dialing|dress|colou?r|paint|bar|error|fault"
    r"|rolling|safety|bowling)[ -](code|pin)s?\b"
)
_CODE = re.compile(r"(\b|(?<=key)|(?<=door))(pin ?code|pin|code|combination|combo|keypad)s?\b")
_PASSWORD = r"\b(pass ?(word|code|phrase)s?|pwd?|(wi-?fi|wpa2?|network|api) (key|pass))\b"
# A password may be any word, so only a sentence that names none is safe: "never share passwords".
_GIVES_A_PASSWORD = re.compile(
    rf"{_PASSWORD}(?<!words)\W+\w|{_PASSWORD}.* (is|are) |\b(is|as) ([\w'’-]+ ){{0,4}}{_PASSWORD}"
)
_GIVES_A_CODE = re.compile(r"\b(pin|code|combination)( \S+){0,4}?( is|['’]s| ?[:=]) ?\S*\d")
_LOCKABLE = re.compile(
    r"\b(alarm|safe|lock ?box|key ?box|padlock|locks?|unlocks?|(dis)?arms?|gate|garage|door"
    r"|wi-?fi)\b"
)
# Four digits or more that are no time, year or quantity.
_BARE_NUMBER = re.compile(
    r"(?<!\bat )(?<!\bin )(?<!\bby )(?<!since )(?<!from )(?<!until )(?<!after )(?<!before )"
    r"(?<![\d$£€:])(?:\d[ -]?){3,}\d(?![\d:])(?! ?(?:w|watts?|mm|hours|lux|k|lbs?|kg)\b)"
)


def gives_a_secret(text: str) -> bool:
    """Whether the text seems to hold a code or a password. It errs towards yes."""
    text = _OPEN_CODE.sub("", unicodedata.normalize("NFKC", text).casefold())
    has_a_code = _DIGITS.search(text) or _LETTERS_AND_DIGITS.search(text)
    return bool(
        _GIVES_A_PASSWORD.search(text)
        or _GIVES_A_CODE.search(text)
        or (has_a_code and (_CODE.search(text) or re.search(_PASSWORD, text)))
        or (_LOCKABLE.search(text) and _BARE_NUMBER.search(text))
    )
