"""Sentences that lean on the one before: "and the hall", "what about upstairs?", "a bit more"."""

from dataclasses import replace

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
    if _is_a_value(words, recent):
        return orders.read(("set", "it", "to", *words))
    if "now" in words_of(sentence.text)[:2] and words[0] != "and":  # "Now the hall."
        words = ("and", *words)
    found = (orders.again(recent, slots["device"]) for slots in grammar.AGAIN.matches(words))
    ruling = next(filter(None, found), None)
    both = (*recent.earlier, *recent.devices)
    return replace(ruling, earlier=both) if isinstance(ruling, Order) else ruling


def _is_a_value(words: Words, order: Order) -> bool:
    """After a step, a figure could be the next step. A bare one only ever corrects another."""
    given = [it.arguments for it in order.commands]
    if words in (("on",), ("off",)):
        return True
    if any("change" in it for it in given):
        return False
    return grammar.JUST_A_LEVEL.fits(words) or (all(given) and grammar.JUST_A_NUMBER.fits(words))
