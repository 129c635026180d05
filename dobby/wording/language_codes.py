"""The languages that a person can choose, and the ways in which their codes are written."""

import re
from collections.abc import Mapping

from babel import localedata

# Those that Home Assistant has sentences for, each in its own name. The names are Unicode's (CLDR).
# Babel has them too, but would load every language to give them.
OWN_NAMES: Mapping[str, str] = {
    "af": "Afrikaans",
    "ar": "العربية",
    "bg": "Български",
    "bn": "বাংলা",
    "ca": "Català",
    "cs": "Čeština",
    "cy": "Cymraeg",
    "da": "Dansk",
    "de": "Deutsch",
    "de-CH": "Deutsch (Schweiz)",
    "el": "Ελληνικά",
    "en": "English",
    "es": "Español",
    "et": "Eesti",
    "eu": "Euskara",
    "fa": "فارسی",
    "fi": "Suomi",
    "fr": "Français",
    "ga": "Gaeilge",
    "gl": "Galego",
    "gu": "ગુજરાતી",
    "he": "עברית",
    "hi": "हिन्दी",
    "hr": "Hrvatski",
    "hu": "Magyar",
    "hy": "Հայերեն",
    "id": "Indonesia",
    "is": "Íslenska",
    "it": "Italiano",
    "ja": "日本語",
    "ka": "ქართული",
    "kn": "ಕನ್ನಡ",
    "ko": "한국어",
    "kw": "Kernewek",
    "lb": "Lëtzebuergesch",
    "lt": "Lietuvių",
    "lv": "Latviešu",
    "ml": "മലയാളം",
    "mn": "Монгол",
    "ms": "Melayu",
    "nb": "Norsk bokmål",
    "ne": "नेपाली",
    "nl": "Nederlands",
    "pa": "ਪੰਜਾਬੀ",
    "pl": "Polski",
    "pt": "Português",
    "pt-BR": "Português (Brasil)",
    "ro": "Română",
    "ru": "Русский",
    "sk": "Slovenčina",
    "sl": "Slovenščina",
    "sr": "Српски",
    "sr-Latn": "Srpski (latinica)",
    "sv": "Svenska",
    "sw": "Kiswahili",
    "ta": "தமிழ்",
    "te": "తెలుగు",
    "th": "ไทย",
    "tr": "Türkçe",
    "uk": "Українська",
    "ur": "اردو",
    "vi": "Tiếng Việt",
    "zh-CN": "中文 (简体)",
    "zh-HK": "中文 (香港)",
    "zh-TW": "中文 (台灣)",
}
# Home Assistant's own codes for some of them.
_OTHER_CODES = {
    "gsw": "de-CH",
    "no": "nb",
    "zh": "zh-CN",
    "zh-Hans": "zh-CN",
    "zh-Hant": "zh-TW",
}
_CODE = re.compile(r"([a-z]{2,3})(?:[-_]([a-z]{2}|[a-z]{4}|[0-9]{3}))?")


def known_code(text: str) -> str | None:
    """The usual spelling of a code, such as "de-AT" for "de_at". None if it cannot be chosen."""
    if not (found := _CODE.fullmatch(text.strip().lower())):
        return None
    base, variant = found[1], found[2] or ""
    code = f"{base}-{variant.title() if len(variant) == 4 else variant.upper()}".rstrip("-")
    code = _OTHER_CODES.get(code, code)
    is_regional = base in OWN_NAMES and localedata.exists(code.replace("-", "_"))
    return code if code in OWN_NAMES or is_regional else None


def nearest_code(text: str | None) -> str | None:
    """As `known_code`, for a code of Home Assistant's, whose region is dropped if it is unknown."""
    return known_code(text or "") or known_code(re.split("[-_]", text or "")[0])


def own_name(code: str) -> str:
    """Such as "Deutsch", or "Deutsch (AT)" for a region."""
    base, _, region = code.partition("-")
    return OWN_NAMES.get(code) or f"{OWN_NAMES[base]} ({region})"
