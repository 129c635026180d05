"""The English grammar: templates for every sentence that Dobby reads whole."""

from collections.abc import Callable, Iterable, Mapping

from dobby.understanding.english.words import Sentence
from dobby.understanding.frames import Frame, FrameKind, Lexicon, PartKind
from dobby.understanding.parsers.grammar import (
    announcement_phrases,
    answer_phrases,
    aside_phrases,
    away_phrases,
    clause_phrases,
    cleaning_phrases,
    command_phrases,
    condition_phrases,
    conditional_phrases,
    device_edit_phrases,
    energy_phrases,
    free_text_phrases,
    history_phrases,
    kitchen_timer_phrases,
    phrasebook_phrases,
    picture_phrases,
    question_phrases,
    remark_phrases,
    reminder_change_phrases,
    reminder_phrases,
    simple_phrases,
    standing_phrases,
    telling_phrases,
    timed_phrases,
    watch_phrases,
)
from dobby.understanding.parsers.grammar.simple_phrases import PLAIN, SEARCH

__all__ = ["PLAIN", "SEARCH", "VOCABULARY", "parse"]

_PHRASES: Mapping[FrameKind | PartKind, Callable[[Sentence, Lexicon], Iterable[Frame]]] = {
    FrameKind.COMMAND: command_phrases.commands,
    FrameKind.COMMAND_RUN: clause_phrases.runs,
    FrameKind.CLAUSES: clause_phrases.clauses,
    FrameKind.COMMAND_AGAIN: command_phrases.follow_ups,
    FrameKind.RUN_SCENE: simple_phrases.scene_runs,
    FrameKind.CLEAN_ROOM: cleaning_phrases.room_cleanings,
    FrameKind.ANNOUNCE: announcement_phrases.announcements,
    FrameKind.PICTURE: picture_phrases.pictures,
    FrameKind.SAVE_SCENE: simple_phrases.scene_saves,
    FrameKind.QUESTION: question_phrases.questions,
    FrameKind.QUESTION_AGAIN: question_phrases.follow_ups,
    FrameKind.LOOSE_QUESTION: question_phrases.loose_questions,
    FrameKind.HISTORY: history_phrases.histories,
    FrameKind.HISTORY_AGAIN: history_phrases.follow_ups,
    FrameKind.OUTLOOK: history_phrases.outlooks,
    FrameKind.ENERGY: energy_phrases.questions,
    FrameKind.TIMED_COMMAND: timed_phrases.timed_commands,
    FrameKind.TIMED_PAIR: timed_phrases.timed_pairs,
    FrameKind.CONDITIONAL_COMMAND: conditional_phrases.conditional_commands,
    FrameKind.NEW_CONDITION: conditional_phrases.new_conditions,
    FrameKind.ABSENCE: away_phrases.absences,
    FrameKind.WATCH: watch_phrases.watches,
    FrameKind.AUTOMATION: watch_phrases.automations,
    FrameKind.MANAGE: standing_phrases.changes,
    FrameKind.MORE_TIME: standing_phrases.more_time,
    FrameKind.TIMER_QUESTION: standing_phrases.timer_questions,
    FrameKind.NEW_KITCHEN_TIMER: kitchen_timer_phrases.new_timers,
    FrameKind.KITCHEN_TIMER: kitchen_timer_phrases.changes,
    FrameKind.KITCHEN_TIMER_ANSWER: kitchen_timer_phrases.answers,
    FrameKind.ANSWER: answer_phrases.answers,
    FrameKind.SIMPLE: simple_phrases.simple,
    FrameKind.AI_REQUEST: free_text_phrases.ai_requests,
    FrameKind.SEARCH: simple_phrases.searches,
    FrameKind.REMEMBER: free_text_phrases.facts,
    FrameKind.REMIND: reminder_phrases.reminders,
    FrameKind.MANAGE_REMINDERS: reminder_change_phrases.changes,
    FrameKind.FORGET: free_text_phrases.facts_to_forget,
    FrameKind.DROP_FACT: free_text_phrases.facts_to_drop,
    FrameKind.REVIEW: free_text_phrases.reviews,
    FrameKind.START_BRIEF: free_text_phrases.briefs_to_start,
    FrameKind.STOP_BRIEF: free_text_phrases.briefs_to_stop,
    FrameKind.EDIT_DEVICE: device_edit_phrases.edits,
    FrameKind.PERHAPS_EDIT_DEVICE: device_edit_phrases.possible_edits,
    FrameKind.PHRASEBOOK: phrasebook_phrases.requests,
    FrameKind.TELL: telling_phrases.messages,
    FrameKind.WORDS_TO_TELL: telling_phrases.words_of_a_message,
    FrameKind.COURTESY: simple_phrases.courtesies,
    FrameKind.UNREAD: simple_phrases.unread,
    PartKind.CLAUSE: clause_phrases.one_clause,
    PartKind.PLAIN_COMMAND: timed_phrases.plain_commands,
    PartKind.CONDITION: condition_phrases.conditions,
    PartKind.UNTIMED_TIMER: kitchen_timer_phrases.without_their_times,
    PartKind.ASIDE: aside_phrases.asides,
    PartKind.REMARK: remark_phrases.remarks,
    PartKind.REMEDY: aside_phrases.remedies,
    PartKind.QUESTION_TAG: aside_phrases.question_tags,
}

# The words of plain commands and questions.
VOCABULARY = frozenset[str]().union(
    command_phrases.VOCABULARY,
    question_phrases.VOCABULARY,
    PLAIN.vocabulary,
    ("all", "both", "every", "everything", "except", "apart", "but", "then", "them", "here"),
)


def parse(kind: FrameKind | PartKind, sentence: Sentence, lexicon: Lexicon) -> Iterable[Frame]:
    """The grammar, as a `Parser`."""
    return _PHRASES[kind](sentence, lexicon)
