"""When two texts are the same phrase, in any language or script."""

import re
import unicodedata

# Marks that writers leave out at will. Those of Thai, kana and India's scripts make other words.
_OPTIONAL = re.compile(
    "['’ʼ]"
    "|[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7]"  # Hebrew's vowel points.
    "|[\u0640\u064b-\u0652\u0670]"  # Arabic's short vowels, and its stretching stroke.
    "|(?<=[α-ω])[\u0301\u0308]+"  # Greek drops its accents in capitals.
    "|(?<=i)\u0307|(?<=\u0435)\u0308"  # The dots of Turkish İ and Russian ё.
    "|[\u00ad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]"  # Joiners and direction marks.
    "|[\ufe00-\ufe0f\U0001f3fb-\U0001f3ff]"  # An emoji's style and skin tone.
    "|[\u055b\u055c\u055e]"  # Armenian's stress, exclamation and question marks, inside a word.
)
# One letter on different keyboards: the dotless i of Turkish, and Persian's yeh and kaf.
_SAME_LETTER = str.maketrans("\u0131\u06cc\u06a9", "i\u064a\u0643")
_MEANINGFUL_SIGN = re.compile(r"[-.,:/](?=\d)|[%#&@*]")
# Thai, Lao, Burmese, Khmer, kana, Chinese characters and emoji need no space between words.
_UNSPACED = (
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2600-\u27bf\u3040-\u30ff\u3400-\u9fff"
    "\U0001f000-\U0001faff\U00020000-\U0003ffff]"
)
_NEEDLESS_SPACE = re.compile(f"(?<={_UNSPACED}) | (?={_UNSPACED})")
# Greek's question mark is a semicolon.
_QUESTION = re.compile(r"[?¿؟՞፧‽❓❔]|[α-ωά-ώ]\s*;\s*$")


def spelling(text: str) -> str:
    """The text without its case, punctuation and optional marks. "2.5" stays apart from "25"."""
    text = unicodedata.normalize("NFD", unicodedata.normalize("NFKC", text).casefold())
    text = _OPTIONAL.sub("", text).translate(_SAME_LETTER)
    kept = (
        " " if _is_punctuation(sign) and not _MEANINGFUL_SIGN.match(text, at) else sign
        for at, sign in enumerate(text)
    )
    return _NEEDLESS_SPACE.sub("", " ".join("".join(kept).split()))


def has_a_question_mark(text: str) -> bool:
    return bool(_QUESTION.search(unicodedata.normalize("NFKC", text).casefold()))


def _is_punctuation(sign: str) -> bool:
    category = unicodedata.category(sign)
    return category.startswith("P") or category == "Cc"
