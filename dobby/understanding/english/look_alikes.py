"""Characters that keyboards and dictation put in place of the plain ones."""

import re

_INVISIBLE = dict.fromkeys((0xAD, 0x200B, 0x200C, 0x200E, 0x200F, 0x2060, 0xFEFF))
_MARKS = str.maketrans("\u3002\u3001\u060c\u2010\u2011\u2044\u2215\u066a", ".,,--//%")
# Cyrillic and Greek letters that are drawn as Latin ones are.
_LETTERS = str.maketrans("\u0430\u0435\u043e\u0440\u0441\u0445\u0443\u0456\u03bf", "aeopcxyio")
_PART_LATIN = re.compile(r"\w*[a-zA-Z]\w*")
# The last form is what normalising leaves of an acute accent.
_APOSTROPHE = re.compile("(?<=[a-zA-Z])([`\u2018\u02bc\u2032]| \u0301)(?=[a-zA-Z])")
# Beside a figure, a dash may be a sign or a range, and a colon a time.
_PAUSE = re.compile(r"(?<=[^\W\d]):(?= )|[\u2013\u2014\u2015](?! ?\d)")
# Any other face may be a wink, which takes the sentence back.
_SMILE = re.compile(
    "( ?(:-?\\)|[\U0001f642\U0001f60a\U0001f64f\U0001f44d][\U0001f3fb-\U0001f3ff]?))+$"
)
# Quotes around a whole command may report it, so only those after an article are passed over.
_QUOTED_NAME = re.compile(r"(?i)\b(the|my|our) [\"\u201c\u201e\xab]([\w ]+)[\"\u201d\u201c\xbb]")


def straightened(text: str) -> str:
    """The text in plain characters, with a comma for a dash or a colon that is only a pause."""
    text = _APOSTROPHE.sub("'", text.translate(_INVISIBLE).translate(_MARKS))
    if not text.isascii():
        text = _PART_LATIN.sub(lambda word: word[0].translate(_LETTERS), text)
    return _PAUSE.sub(", ", _QUOTED_NAME.sub(r"\1 \2", _SMILE.sub("", text)))
