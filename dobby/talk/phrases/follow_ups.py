"""Sentences that lean on the one before: "and the hall", "what about upstairs?", "a bit more"."""

from dobby.talk.phrases import grammar
from dobby.talk.phrases.meanings import Look, Meaning, Order, Question, Setting
from dobby.talk.phrases.orders import Orders
from dobby.talk.phrases.questions import Questions
from dobby.talk.phrases.words import Sentence, Words, words_of


def asked_again(words: Words, setting: Setting, questions: Questions) -> Question | None:
    recent = setting.recent
    if isinstance(recent, Order) and "about" in words:  # "What about the hall?" is no command.
        recent = Question((Look(recent.devices[0]),))
    if not isinstance(recent, Question):
        return None
    found = (
        questions.again(recent, slots["device"]) for slots in grammar.WHAT_ABOUT.matches(words)
    )
    return next(filter(None, found), None)


def ordered_again(sentence: Sentence, setting: Setting, orders: Orders) -> Meaning | None:
    if not isinstance(recent := setting.recent, Order):
        return None
    words = sentence.words
    if grammar.MORE.fits(words[1:] if words[0] == "and" else words):
        steps = all("change" in it.arguments or "track" in it.tool.name for it in recent.commands)
        return Order(recent.commands) if steps else None
    if grammar.JUST_A_VALUE.fits(words) or (
        grammar.JUST_A_NUMBER.fits(words) and _is_a_setting(recent)
    ):
        return orders.read(("set", "it", "to", *words))
    if "now" in words_of(sentence.text)[:2] and words[0] != "and":  # "Now the hall."
        words = ("and", *words)
    found = (orders.again(recent, slots["device"]) for slots in grammar.AGAIN.matches(words))
    return next(filter(None, found), None)


def _is_a_setting(order: Order) -> bool:
    """A bare number only ever corrects another."""
    return all(it.arguments and "change" not in it.arguments for it in order.commands)
