"""Keep the gettext catalogues in step with the source. `script/messages` runs this."""

import argparse
import re
import sys
from io import BytesIO
from pathlib import Path

from babel import Locale
from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po
from home_assistant_intents import get_languages

from dobby.wording.catalogues import (
    LOCALES,
    catalogue_path,
    has_replies,
    read_catalogue,
    translated_codes,
)
from dobby.wording.translation_faults import faults_of

_KEYWORDS = {"say": None, "say_html": None, "say_in": ((1, "c"), 2), "say_plural": (1, 2)}
_SOURCES = [("**.py", "python"), ("**/templates/**", "jinja2")]
_OPTIONS = {"**/templates/**": {"silent": "false"}}
_HEADING = "# Dobby's sentences. docs/languages.md says who made them, and how to correct one."
# Left out, so that a catalogue changes only when its messages do.
_PASSING_HEADERS = re.compile(
    rb'^"(POT-Creation-Date|PO-Revision-Date|Generated-By|Last-Translator|Language-Team'
    rb"|Report-Msgid-Bugs-To|Project-Id-Version): .*\n",
    re.MULTILINE,
)


def extracted(code: str | None = None) -> Catalog:
    """Every message in the source, with no translations."""
    locale = code and code.replace("-", "_")
    catalogue = Catalog(locale, header_comment=_HEADING, fuzzy=False)
    found = extract_from_dir(LOCALES.parent, _SOURCES, _OPTIONS, _KEYWORDS, ["Translators:"])
    for path, _, text, comments, context in found:
        entry = catalogue.add(text, None, [(path, 0)], auto_comments=comments, context=context)
        entry.flags.discard("python-format")  # A percent sign is only ever itself.
    return catalogue


def update(code: str, messages: Catalog) -> None:
    """Give a catalogue the source's messages, keeping the translations that it has."""
    new = Catalog(code.replace("-", "_"), header_comment=_HEADING)
    before = read_catalogue(code) if catalogue_path(code).exists() else new
    catalogue = Catalog(new.locale, header_comment=before.header_comment, fuzzy=False)
    catalogue.mime_headers = [("Plural-Forms", before.plural_forms)]
    for message in messages:
        if message.id:
            entry = message.clone()
            kept = before.get(message.id, message.context)
            if kept and kept.pluralizable == entry.pluralizable:
                entry.string, entry.user_comments = kept.string, kept.user_comments
                if kept.fuzzy or (kept.id != entry.id and any(kept.string or "")):
                    entry.flags.add("fuzzy")
            catalogue[entry.id] = entry
    write(catalogue, catalogue_path(code))


def write(catalogue: Catalog, path: Path) -> None:
    for entry in catalogue:
        entry.flags.discard("python-format")
    written = BytesIO()
    write_po(written, catalogue, width=0, include_lineno=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(_PASSING_HEADERS.sub(b"", written.getvalue()).rstrip() + b"\n")


def faults_in(catalogue: Catalog) -> list[str]:
    """A line for each thing that is wrong with a translation."""
    return [
        f"{entry.id!r}: {fault}"
        for entry in catalogue
        if entry.id
        for fault in faults_of(entry, catalogue.num_plurals)
    ]


def table() -> str:
    """What each language has, as the manual shows it."""
    rows = [
        "| Language | Commands and questions | Replies, pages and notifications |",
        "|---|---|---|",
    ]
    rows.append("| English (`en`) | Dobby's own grammar | All |")
    for code in translated_codes():
        catalogue = read_catalogue(code)
        sound = sum(not faults_of(it, catalogue.num_plurals) for it in catalogue if it.id)
        share = "All" if sound == len(catalogue) else f"{100 * sound // len(catalogue)}%"
        rows.append(f"| {_named(code)} | Home Assistant's sentences | {share} |")
    others = ", ".join(sorted(_named(it) for it in get_languages() if not has_replies(it)))
    rows.append(f"| {others} | Home Assistant's sentences | In English |")
    return "\n".join(rows)


def _named(code: str) -> str:
    return f"{Locale('en').languages[code.partition('-')[0]]} (`{code}`)"


def main() -> int:
    parser = argparse.ArgumentParser("script/messages", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    for name, purpose in (
        ("update", "add the source's new messages to the catalogues, or start one"),
        ("check", "list the translations that are missing or faulty"),
    ):
        command = commands.add_parser(name, help=purpose)
        command.add_argument("codes", nargs="*", default=translated_codes(), metavar="LANGUAGE")
    commands.add_parser("template", help="write a .pot file").add_argument("path", type=Path)
    commands.add_parser("table", help="print the table for docs/languages.md")
    asked = parser.parse_args()
    if asked.command == "table":
        print(table())
    elif asked.command == "template":
        write(extracted(), asked.path)
    elif asked.command == "update":
        messages = extracted()
        for code in asked.codes:
            update(code, messages)
    elif missing := [code for code in asked.codes if not catalogue_path(code).exists()]:
        parser.error(f"{missing[0]} has no catalogue. Start one with: update {missing[0]}")
    else:
        faults = [f"{code}: {it}" for code in asked.codes for it in faults_in(read_catalogue(code))]
        print("\n".join(faults) or "Every message has a sound translation.")
        return bool(faults)
    return 0


if __name__ == "__main__":
    sys.exit(main())
