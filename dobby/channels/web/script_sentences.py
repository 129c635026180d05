"""Handing sentences to a page's scripts, which read them with `say` from `static/wording.js`.

    {{ script_sentences(lost=say("It was last heard from at {time}.", time="{time}")) }}

A placeholder that is given as its own argument is left for the script to fill in, and so is a
plural's `{count}`. A page may hold any number of these blocks.
"""

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from dobby.channels.reader import for_the_reader
from dobby.wording.messages import Message, Plural

_BLOCK = Markup('<script type="application/json" class="sentences">{}</script>')
_PLURAL_FORMS = {"one": 1, "other": 2}  # By Unicode's name for each, a count that takes it.


def script_sentences(**sentences: Message) -> Markup:
    """Return a block of JSON that holds each sentence by name, in the reader's language."""
    rendered = {name: _rendered(sentence) for name, sentence in sentences.items()}
    return _BLOCK.format(htmlsafe_json_dumps(rendered, ensure_ascii=False))


def _rendered(sentence: Message) -> str | dict[str, str]:
    if not isinstance(sentence, Plural):
        return for_the_reader(sentence)
    arguments = {**sentence.arguments, "count": "{count}"}
    return {
        form: for_the_reader(Plural(sentence.one, sentence.several, count, arguments))
        for form, count in _PLURAL_FORMS.items()
    }
