"""What people ask for that Dobby does not do, and the nearest thing that it does.

`TOPICS` is read only after a sentence has been missed, so a row never keeps one from being
understood. When Dobby learns to do one of these things, delete its row, or reword it for the
sentences that are still missed.
"""

import re
from dataclasses import dataclass

from dobby.conversation import miss_words
from dobby.values.text import unaccented
from dobby.wording import NOTHING, Message, say


@dataclass(frozen=True)
class Alternative:
    """Something that Dobby can do, and a sentence that asks for it."""

    says: Message
    example: str  # With {} for the name of a device of `device_type`.
    device_type: str = ""  # It is offered only if the speaker can use such a device.
    is_for_adults: bool = False


@dataclass(frozen=True)
class Topic:
    """One kind of request that Dobby cannot meet."""

    # For whole words, as `words_of` gives them: in lower case, with no apostrophes or hyphens.
    pattern: str
    cannot: Message
    alternatives: tuple[Alternative, ...] = ()  # The first that suits the house is offered.
    unless_there_is: tuple[str, ...] = ()  # Types of device with which Dobby can do it after all.
    is_for_the_ai: bool = False  # A language model could, so this is not said if there is one.
    is_vague: bool = False  # It gives way to any device that the sentence names, and to any hint.
    is_urgent: bool = False  # It is said whatever else the sentence holds.
    advice: Message = NOTHING  # Said in place of any offer.

    def found_in(self, words: str) -> re.Match[str] | None:
        return re.search(rf"(?<!\S)(?:{self.pattern})(?!\S)", unaccented(words))


_LIST = Alternative(say("I can keep a list."), "add flour to {}", "todo")
_ALERTS = tuple(
    Alternative(say("I can tell you when something happens here."), example, device_type)
    for device_type, example in {
        "contact": "tell me when {} opens",
        "lock": "tell me when {} is unlocked",
        "light": "tell me if {} is on for an hour",
    }.items()
)
_NOTE = Alternative(
    say("I can keep a note for the household."),
    "remember that the spare key is next door",
    is_for_adults=True,
)
_HOUSE_NEWS = Alternative(say("I can tell you the news of the house."), "what happened today?")
_CALENDAR = Alternative(say("I can read your calendar."), "what is on {} tomorrow?", "calendar")
_WEATHER = Alternative(say("I can give you the forecast."), "will it rain today?", "weather")
_MUSIC = Alternative(say("I can work a speaker."), "resume {}", "speaker")
_TV = Alternative(say("I can work the TV."), "turn on {}", "tv")
_WHO_IS_HOME = Alternative(say("I can tell you who is in."), "who is home?", "presence")
_SEARCH = Alternative(say("I can search what was said here."), "search for plumber")

_AMOUNT = (
    r"(-?[\d.]+|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w+ty"
    r"|hundred|thousand)"
)
_SOMEBODY = r"(my \w+|mum|mom|dad|him|her|them)"
_MONEY = r"(dollars?|euros?|pounds?|yen|rupees?|pesos?|francs?|usd|eur|gbp|cad|aud)"

# The first row that fits is taken.
TOPICS = (
    Topic(
        r"(call|phone|ring|dial|get|send|need) (for )?(an? |the )?"
        r"(911|999|112|000|ambulance|police|cops|fire (brigade|department|service)|paramedics?)"
        r"|^(help )?(its |this is |it is )?(an )?emergency$|^fire$"
        r"|\w+ (is|are) on fire|(theres|there is) (a fire|smoke|a gas leak)"
        r"|(i|we) (can )?smell (gas|smoke|burning)|(cant|not|isnt|stopped) breath(e|ing)"
        r"|(having|had) a (heart attack|stroke(?! of)|seizure)",
        say("I can't call for help."),
        advice=say("In an emergency, phone the emergency services yourself."),
        is_urgent=True,
    ),
    Topic(
        miss_words.WATCH,
        say("I can set up a watch only from an English sentence."),
        advice=say("Say “tell me when …”, or use the Watches page."),
    ),
    Topic(
        r"(set|start|cancel|stop|need) (me )?(an?|the|my) (\w+ ){0,3}(timer|countdown|stopwatch)"
        r"|timer for|\w+ (minute|second|hour) timer",
        say("I couldn't make that out as a timer."),
        (Alternative(say("I can count down."), "set a pasta timer for 10 minutes"),),
    ),
    Topic(
        r"wake (?!me |us |up )\w+( \w+){0,2} at",
        say("I couldn't tell whom to wake."),
        (Alternative(say("I can ring at a time of day."), "wake me at 7 am on weekdays"),),
    ),
    Topic(
        r"wake (me|us)|(set|need) (an?|my) alarm|alarm (for|at) \d+|alarm clock",
        say("I couldn't make out when that alarm is for."),
        (Alternative(say("I can ring at a time of day."), "wake me at 7 am on weekdays"),),
    ),
    Topic(
        r"^(run|trigger|execute) (?!(an?|me|out|for|to|it)\b)\w+|scripts?",
        say("I have no scene or script of that name."),
        is_vague=True,
        advice=say(
            "I can't see what Home Assistant's scripts do, so an owner must add each one, under"
            " Admin."
        ),
    ),
    Topic(
        r"e ?mail(s|ed|ing)?|g ?mail|inbox|(send|write|read|reply|respond|check) (\w+ ){0,3}mails?",
        say("I don't send or read email."),
        (*_ALERTS, _NOTE),
    ),
    Topic(
        r"tweet(s|ed)?|twitter|face ?book|instagram|snap ?chats?|tik ?tok|linkedin|reddit"
        r"|social (media|networks?)|trending|followers|^post|posted|(my|latest|new) (posts?|feed)",
        say("I don't use social media."),
        (_HOUSE_NEWS,),
    ),
    Topic(
        r"contacts|(a|my|new|this|the) contact|contact (details|info\w*|list)|(phone|address) ?book"
        r"|(phone|telephone|mobile|cell|cellphone) numbers?|\w+s (number|address)$"
        r"|(address|number) for|address of|birthdays?",
        say("I don't have your contacts."),
        (_NOTE,),
    ),
    Topic(
        r"^(call|phone|ring|dial|text|message|facetime)(?! (it|this|that|me|an?|the|us)\b)"
        r"|(make|place) a (phone )?call|(send|write|read|any|new) (\w+ ){0,3}(texts?|messages?)"
        r"|(texts?|messages?|repl(y|ies)) (from|to)"
        rf"|sms|whats ?app|voice ?mails?|missed calls?|^tell {_SOMEBODY}|complain(ts?)?",
        say("I don't make calls, read messages, or text anybody outside this household."),
        advice=say("For somebody who lives here, say “tell”, their name and your message."),
    ),
    Topic(
        r"stocks?(?! (up on|cubes?))|shares? (prices?|of)|nasdaq|dow jones|ftse|bitcoin|crypto\w*"
        rf"|exchange rates?|currenc(y|ies)|{_MONEY} (\w+ ){{0,3}}{_MONEY}|bank (account|balance)"
        r"|(pay|transfer) (\w+ ){0,2}(bills?|rent|money)",
        say("I don't follow markets or handle money."),
        (_HOUSE_NEWS,),
    ),
    Topic(
        r"news|headlines?|newspapers?|current affairs|politics|elections?|lottery"
        r"|who won|(football|soccer|cricket|baseball|basketball|hockey|rugby|tennis) "
        r"(scores?|results?|match|games?)",
        say("I don't follow the news or sport."),
        (_HOUSE_NEWS,),
    ),
    Topic(
        r"taxis?|cabs?|uber|lyft|trains?|bus(es)?|flights?|airport|hotels?|traffic|commute"
        r"|tickets?|railway|(a|my) (ride|lift)|directions|navigat\w+|route to|how (do i|to) get to",
        say("I don't know about travel, and I can't book any."),
        (_WEATHER, _CALENDAR),
    ),
    Topic(
        r"^(re ?)?(order|buy|purchase)|(an|my|place|the) order|take ?(away|out)s?$"
        r"|order (\w+ )?(food|pizzas?|some|an?|from)|(my|the) (food|pizza)"
        r"|takeaways?|takeout|deliver(s|y|ies)?|(my|the) (parcel|package)",
        say("I don't order things or track deliveries."),
        (_LIST, _NOTE),
    ),
    Topic(
        r"(add|put|create|make|book|schedule|cancel|move|delete|set up) (\w+ ){0,4}"
        r"(meeting|appointment|calendar)",
        say("I can't change a calendar."),
        (_CALENDAR, _NOTE),
    ),
    Topic(
        r"near(by| by| me| here|est)|closest|around (me|here)|in (my|this|the) area|in town"
        r"|downtown|restaurants?|book a table|opening (hours|times)|concerts?|festivals?"
        r"|(coffee )?shops?|stores|supermarkets?|theat(re|er)s?|reservations?"
        r"|local events?|events? (\w+ ){0,3}in",
        say("I don't know the places or events around you."),
        (_CALENDAR, _WEATHER),
    ),
    Topic(
        r"cinemas?|show ?times|movies|films|(recommend|suggest|good|best|rated) (\w+ ){0,2}"
        r"(movie|film|show|series|book)",
        say("I don't know what is worth watching or reading."),
        (_TV,),
        is_for_the_ai=True,
    ),
    Topic(
        r"recipes?|ingredients?|(how|what) (\w+ ){0,5}(cook|bake|boil|roast|fry|grill|simmer)"
        r"|substitute for|for (dinner|lunch|breakfast)$",
        say("I don't know any recipes."),
        (_LIST,),
        is_for_the_ai=True,
    ),
    Topic(
        r"^(make|cook|fix|bring|fetch|pour) (me|us) (an?|some)"
        r"(?! (\w+ ){0,2}(coffee|tea|espresso))"
        r"|^(feed|walk|wash|fold|iron|empty|take out) (the|my|our)",
        say("I have no hands, so I can only work devices."),
        is_for_the_ai=True,
        is_vague=True,
    ),
    Topic(
        r"weather|forecast|(will it|is it|going to) (rain|snow)(ing)?|umbrella",
        say("I have no weather forecast to read."),
        unless_there_is=("weather",),
        advice=say("An owner can add one from Home Assistant."),
    ),
    Topic(
        r"calendar|agenda|appointments?|meetings?",
        say("I have no calendar to read."),
        unless_there_is=("calendar",),
        advice=say("An owner can add one from Home Assistant."),
    ),
    Topic(
        r"(shopping|grocery|to ?do|my) lists?",
        say("I have no list to keep."),
        (_NOTE,),
        unless_there_is=("todo",),
    ),
    Topic(
        r"^play(?! (a )?games?)|music|songs?|playlists?|podcasts?|radio",
        say("I have nothing to play that on."),
        unless_there_is=("speaker", "tv"),
        advice=say("An owner can add a speaker from Home Assistant."),
    ),
    Topic(
        r"(pair|install|connect|set up|add) (\w+ ){0,2}new (\w+ )?(device|light|bulb|plug|sensor)"
        r"|firmware|(restart|reboot|update) home assistant|(an?|new) automation",
        say("I don't set up Home Assistant or its hardware."),
        advice=say("That is done in Home Assistant's own settings."),
    ),
    Topic(
        rf"{_AMOUNT} (plus|minus|times|x|divided by|multiplied by|percent of|[+*/×÷]) {_AMOUNT}"
        r"|calculate|multiply|divide|subtract|square root|(sum|product) of|maths?"
        r"|^convert|how many \w+ (are )?(there )?(in|is) (an?|[\d.]+|one|two)",
        say("I don't do sums or conversions."),
        is_for_the_ai=True,
    ),
    Topic(
        r"jokes?|riddles?|(a|bedtime) story|poems?|^sing|play (a )?games?|trivia|fun fact"
        r"|flip a coin|roll (a|the) (die|dice)",
        say("I don't tell jokes or stories, or play games."),
        (_MUSIC, _TV),
        is_for_the_ai=True,
    ),
    Topic(
        r"defin(e|itions?)|meaning (of|for)|(does|do) (\w+ ){1,5}mean|synonyms?|spell|translat\w+"
        r"|how do (you|i) say",
        say("I have no dictionary."),
        is_for_the_ai=True,
    ),
    Topic(
        r"google|wikipedia|(the|on) (web|internet)$|look up|search online",
        say("I don't search the web."),
        (_SEARCH,),
        is_for_the_ai=True,
        is_vague=True,
    ),
    Topic(
        r"^(how|who|what) are you|your (name|favou?rite)|^are you (an?|real|alive|human|there)"
        r"|^do you (like|love|think|feel)|^i love you",
        say("I am Dobby, and I'm no good at small talk."),
        is_for_the_ai=True,
        is_vague=True,
    ),
    Topic(
        r"^(tell me )?(who|what|when|where|which|why|how|about)|^(describe|explain)",
        say("I can't answer that."),
        is_for_the_ai=True,
        is_vague=True,
    ),
)
