"""The words around an announcement. The patterns are for words that each end in a space."""

import re

from dobby.understanding.english.slips import one_slip_from

SLIPS = {
    slip: word
    for word in ("announce", "announcement", "broadcast")
    for slip in one_slip_from(word)
    if slip not in (f"{word}s", f"{word}d", f"{word}r")
}
_AN_ANNOUNCEMENT = (
    r"(an? |this |the )?(quick |little |general |house |family |voice )?(announcement|broadcast)"
)
_SPEAKERS = r"(speakers?|loudspeakers?|satellites?|assistants?|intercom|tannoy|pa|pa system)"
_THE_HOUSE = r"(the |my |our )?(whole |entire )?(house(hold)?|home|flat|apartment|place)"
_EVERYONE = (
    r"every ?(one|body)( else)?|all|y ?all|them all|the others"
    r"|(all )?(the |my |our )?(whole |entire )?(family|kids|children|boys|girls|gang|troops)"
)

# These can only mean an announcement.
ANNOUNCING = re.compile(
    rf"((make|do|send|put|play|give|run|get) (out )?)?{_AN_ANNOUNCEMENT} (out )?"
    r"|(announce|broadcast|intercom|shout|yell|holler|proclaim) (out |(up|down) (?=to ))?"
    r"(((this|the following|an?|the) message|the following|this(?= :)) )?"
    r"|(say|speak|call|read) (this )?(out ?loud|aloud) "
    rf"|use the {_SPEAKERS} to (say|announce|tell ({_EVERYONE})) "
)
# These are one only with a place, or with "out loud".
SAYING = re.compile(
    r"(say|speak|call out|read out) (this(?= (:|in|on|to|over) ) )?"
    rf"|(send|play|put) (out )?(an?|this) (voice )?message (?=(\w+ ){{1,5}}{_SPEAKERS} )"
)
# These are followed by who is to hear it.
TELLING = re.compile(r"(tell|inform|let|ask|warn) ")
# In "have the kitchen speaker say", what speaks comes between these and the verb.
HAVING = re.compile(r"(have|make|get|let|ask|tell|use) ")
TO_SAY = re.compile(r"(to )?(say|announce|broadcast|tell (everyone|everybody|them)) ")

EVERYONE = re.compile(rf"({_EVERYONE}) ((at home|in {_THE_HOUSE}|whos home|who is home) )?")
EVERYWHERE = re.compile(
    rf"(everywhere|house ?wide|out ?loud|aloud|(all )?(over|around|across|throughout|through|in|to)"
    rf" {_THE_HOUSE}|(in|to) (every|each|all( the)?) rooms?"
    rf"|(on|over|through|via|to|from|using) ((all|every|each) (of )?)?(the |my |our )?"
    rf"(house )?(speakers|satellites|loudspeakers|devices|intercom|tannoy|pa system|pa)"
    rf"|(on|over|through|to) (every|each) (speaker|device)|(to|for) ({_EVERYONE})"
    rf"( at home| in {_THE_HOUSE})?) "
)
ANYWAY = re.compile(
    r"(anyway|regardless|(even (in|during|though (it is|its))|despite|ignoring) (the )?quiet"
    r" (hours|time)) "
)
EXCEPT = re.compile(r"(except( for)?|but( not)?|apart from|other than|not(?= (in|on) )) ")
A_SPEAKER = re.compile(rf"\b{_SPEAKERS}$")
JOINER = re.compile(
    r"((saying|to say|that says|which says|telling (them|everyone)) )?(that )?(: )?"
)
BEFORE_A_PLACE = frozenset({"in", "on", "to", "over", "through", "via", "from", "using", "into"})
BEFORE_A_TIME = frozenset({"at", "in", "on", "every", "each", "tomorrow", "tonight", "daily"})

# After one of these, a place or a time belongs to the message: "lunch is in the garden".
UNFINISHED = re.compile(
    r"\b(is|are|am|was|were|be|its|s|re|m|not|me|us|it|them|back|down|up|out|over|served|waiting"
    r"|starts?|starting|begins?|ends?|leav(e|es|ing)|arriv(e|es|ing)|due|needed|wanted|on"
    r"|and|or|everyone|everybody)$"
)
# A message with one of these usually says where.
SAYS_WHERE = re.compile(
    r"\b(come|go|going|get|meet|meeting|gather|head|bring|take|put|left|leave|stay|wait|found"
    r"|help|there is|there are|is there)\b"
)
SAYS_WHEN = re.compile(r"\b(will|ll|ill|well|going|coming|leav\w+|meet\w*|need|must|have to)\b")
A_CLAUSE = re.compile(r"\b(is|are|am|was|were|has|have|will|its|here|ready|time)\b")
# Nobody is to hear it aloud.
ANOTHER_MEDIUM = re.compile(
    r"\b(on|by|via|in an?|over|to) (my |their |our |the )?(facebook|twitter|instagram|whatsapp"
    r"|slack|linkedin|youtube|twitch|social media|e ?mail|text|sms|phones|followers|contacts)\b"
    r"|\bby phone\b"
)
A_PROGRAMME = re.compile(
    r"\b(news|radio|music|songs?|podcasts?|station|fm|live|playlist|channel|weather|forecast"
    r"|schedule|headlines|scores?|the (time|date)$)\b"
)
A_CONDITION = re.compile(r"\b(if|when|whenever|once|as soon as|(every|each|any|next) time) ")
# "Tell everyone about it" gives no words to say.
NO_WORDS = re.compile(
    r"(about|of|what|which|who|how|why|where|whether|with|by|at|in|on|for|an?|some(thing)?) "
)
