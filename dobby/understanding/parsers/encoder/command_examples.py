"""Ways that people ask for commands, beyond the phrases that device types declare.

A key is a direction, an action or a tool, and then the label of one of its forms. `{}` stands for
the device. A direction's examples go to the first action of each type that goes that way.
"""

from collections.abc import Mapping

from dobby.understanding.parsers.encoder.meanings import split

_SOUND = (
    "volume sound music audio song track tune louder quieter softer noise hear mute unmute silence"
    " playback playing pause resume skip loudest quietest loudness quiet quieten blaring racket din"
    " loud noisy silent hush shush muted tone bass decibel crank blast voice quietly softly"
)
# Words that speak of a type though they name no device, beside its settings and what it relieves.
TOPICS: Mapping[str, str] = {
    "light": "brighter brighten brightest dimmer dimmed dimming darker darken darkness lit glare"
    " see eyes colour color illuminate illumination mood ambience glow read reading lighten lighter"
    " luminosity dingy blackout hue tint gloom shine overhead",
    "speaker": f"{_SOUND} radio album podcast listen play",
    "tv": f"{_SOUND} film movie episode show watching channel",
    "thermostat": "warmer cooler colder hotter cool warmth shivering degrees ° toasty chill frozen"
    " roasting boiling sweating sweltering",
    "switch": "receptacle",
    "fan": "breeze draught draft airflow air",
    "shade": "sun sunlight sunshine daylight glare privacy view neighbours slats",
    "vacuum": "clean cleaning cleanup vacuuming hoovering vacuumed hoovered floor carpet rug dust"
    " dusty dirty dirt crumbs sweep mop mess messy filthy tidy"
    " dusting sweeping mopping spill spilled spilt housework hoover",
    "lawn_mower": "mow mowing mowed grass lawn",
    "humidifier": "dry humid humidity moisture",
    "lock": "locked secure",
    "alarm": "arm armed",
    "todo": "buy bought out low need groceries",
    "water_heater": "bath shower",
}
# Nouns of device types that are as often just words.
EVERYDAY_NOUNS = frozenset({
    "to", "do", "hot", "water", "air", "switch", "system", "machine", "player", "media", "list",
    "person", "outside", "heat", "cover", "robot", "con", "co", "contact", "connection", "scene",
})  # fmt: skip

EXAMPLES: Mapping[str, str] = {
    "on": """get {} on | {} needs to be on | i want to use {} | fire up {} | get {} working
        wake {} up | give {} some power | set {} going | {} should be running""",
    "off": """get {} off | {} needs to be off | i am done with {} | that is enough of {}
        somebody left {} on | {} is still on | shut down {} | disconnect {} | put {} to sleep""",
    "up": "{} higher | raise {} a little | get more from {} | {} is too low | increase {} level",
    "down": "{} lower | reduce {} a little | ease off {} | {} is too high | decrease {} level",
    "open": "get {} open | {} needs opening | pull {} up",
    "close": "get {} closed | {} needs shutting | pull {} down | somebody left {} open",
    "light_turn_on": """let there be light | get some lights | light the room | it is pitch black
        i cant see a thing | i am sitting in the dark | hit the lights | lights | get the room lit
        provide some lighting | light up the room for me
        it is getting dark in here | switch the lamps on so i can find my keys""",
    "light_turn_off": """get darkness | make it completely dark | lose the lights | douse the lamp
        black out the room | i am going to sleep so kill the lights | extinguish the lights
        blackout | remove the light
        enough light for today | all the lamps off | cut the lighting""",
    "light_set_brightness up": """make the room brighter | it is rather dim in here | so gloomy
        get more light to read by | the lighting is too weak | boost the brightness | brighten up
        it is too dark to work | i can hardly see my book | not enough light in here
        lighten the room
        the lamps could be stronger | bring the light intensity up | make it nice and bright
        a bit more illumination | the room is dark | lights to the brightest
        make the light stronger | the light is too faint""",
    "light_set_brightness down": """make the room dimmer | the light hurts my eyes | tone it down
        it is far too bright | soften the lights | the lamp is blinding me
        take the brightness down
        get low lighting | too much light in here | darken the room a bit | get less glare | dim
        dim things for the film | bring the light intensity down | make the lights less harsh
        subdued lights | fade the lamps | i have a headache from this light
        make the light weaker | mellow lighting | the light is too strong""",
    "light_set_brightness number": """get the lights at 30 percent | brightness 70 | lights on full
        the light should be at half | maximum brightness | lights as low as they go""",
    "light_set_colour option": """get the room in purple | get a green glow | blue lighting
        bathe the room in red | switch the colour to yellow | the lamp should be orange
        make it violet | change to yellow | go orange
        go pink with the lights | i want the lights to shine turquoise | light colour white""",
    "light_set_colour colour=blue": """get a different colour | change the colour of the lights
        pick any colour for the lamp | make the lights colourful | party lighting | disco lighting
        pastel lighting
        change the lighting | alter the hue | adjust the light colour
        try another light colour | surprise me with a new shade of light""",
    "light_set_warmth warmth=2700": """make the light warmer | get cosy lighting | get mood lighting
        get a gentle warm colour | candlelight | relaxing lights | the light is too clinical
        a romantic colour | lighting for watching a film | a softer colour
        set the lights for a date | a softer tone of light""",
    "light_set_warmth warmth=5500": """make the light cooler | get a crisp white light
        lighting to concentrate by | the light is too yellow""",
    "switch_turn_on": """energise the socket | make the outlet live | connect the smart plug
        i need power at the socket | enable the wall outlet so my laptop charges""",
    "switch_turn_off": """kill power at the socket | make the outlet dead | unplug the smart plug
        stop the power to the socket | disable the wall outlet""",
    "set_volume up": """louder | i can barely hear it | pump up the music | the sound is too low
        get more volume | make the song louder | boost the audio | it is too quiet | blast it
        turn it up | speak up | talk louder
        i cant hear the music | crank the sound | volume higher | amplify {} | crank it up""",
    "set_volume down": """softer | that is deafening | keep the noise down | the music is too loud
        get less volume | make the song quieter | bring the audio down | i cant hear myself think
        keep it down | pipe down | turn it down | a lower tone
        what a racket | quiet the sound a bit | volume lower | put the music on low | quieten {}
        it is too loud | go easy on the volume | speak more softly | lower your voice""",
    "set_volume number": """volume 30 | the sound should be at 40 percent | full volume
        music at half volume | as loud as it goes""",
    "mute": """kill the sound | get silence | sound off | silence {} | cut the audio | be quiet
        hush | shut up | put {} on silent | stop making noise | quiet | switch off the volume""",
    "unmute": "bring the sound back | sound on | restore the audio | let me hear {} again",
    "play": "carry on with the music | keep playing | get the music back | continue where it was",
    "speaker_pause": """hold the music | pause the song | freeze playback
        take a break from the music""",
    "tv_pause": "hold the film | freeze the show | pause what we are watching",
    "speaker_stop": "enough music | end the music | make the music stop | music off",
    "next_track": """skip this one | i hate this song | get another song | change the track
        move on""",
    "previous_track": "go back a song | play that last one again | get the earlier track",
    "speaker_play_by_name text": """i fancy some jazz music | listen to the beatles
        i am in the mood to hear blues | get some classical music on {}""",
    "set_source option": "change the input of {} to hdmi | get netflix on {} | {} over to radio",
    "tv_turn_on": "i want to watch tv | get something on the tv",
    "tv_turn_off": "we have finished watching | enough tv",
    "thermostat_set_temperature up": """i am cold | it is freezing in here | warm the place up
        get more heat | my feet are like ice | make it toasty | i am shivering | a bit warmer
        take the chill off | the house is too chilly | heating higher""",
    "thermostat_set_temperature down": """i am too hot | it is boiling in here | cool the place down
        get less heat | i am roasting | i am sweating
        it is like a sauna | a bit cooler
        the house is too warm""",
    "thermostat_set_temperature number": """get it at 21 degrees | aim for 70 degrees in here
        the temperature should be 19 | heating at 20""",
    "fan_turn_on": "get a breeze | it is stuffy in here | get the air moving | i am too hot",
    "fan_turn_off": "enough breeze | there is a draught from the fan",
    "fan_set_speed up": "spin the fan faster | get a stronger breeze | more airflow",
    "fan_set_speed down": "slow the fan | get a gentler breeze | the fan is blowing too hard",
    "shade_open": """let the sun in | get some daylight | draw back the curtains
        i want to see the view | roll up the blinds""",
    "shade_close": """the sun is in my eyes | get some privacy | draw the curtains
        block out the sun
        the neighbours can see in | roll down the blinds""",
    "set_position number": "get {} half open | {} should be at 30 percent",
    "vacuum_start": """the floor is filthy | there are crumbs everywhere | do the hoovering
        clean the house | get the floors cleaned | sweep up | the rug needs a clean | clean up
        put the robot cleaner to work | it is dusty in here | vacuum the room | begin cleaning
        send the vacuum out | tidy up this mess | time for vacuuming | it is dirty in here
        let the vacuum do its job | mop the floor | give the flat a clean | clean my apartment
        do the dusting | go over the carpet | the floors could do with a going over
        i have spilled something | get the cleaning done | start the cleaning robot""",
    "dock": "{} should go and charge | call {} back | park {} | get {} to its base",
    "vacuum_stop": "enough cleaning | finish vacuuming | make the vacuum quit",
    "lawn_mower_start": "the grass is getting long | the lawn needs mowing | trim the grass",
    "humidifier_turn_on": "the air is dry | get some moisture in the air",
    "humidifier_set_target up": "make it more humid | raise the humidity",
    "humidifier_set_target down": "make it less humid | lower the humidity",
    "water_heater_turn_on": "get hot water for a bath | heat the water for a shower",
    "lock_secure": """lock up | make the house secure | get the door locked | bolt the door
        i am going to bed so lock the door | the door needs locking""",
    "arm option": "set {} for away | we are leaving so arm {} | put {} in night mode",
    "arm": "set {} | get {} armed | activate the security system | we are leaving so arm {}",
    "press": "hit {} | give {} a push | click {}",
    "activate": """get {} | switch to {} | set the mood with {} | time for {} | go into {} mode
        do {}""",
    "script_run": "get {} | kick off {} | time for {} | do {}",
    "todo_add text": """we are out of milk | we need more eggs | jot down rice on {}
        we have run out of tin foil | we ran out of paper towels
        we are running low on batteries | we have to buy soap | {} needs apples
        include butter in {}""",
    "todo_complete text": "i bought the milk on {} | mark eggs as done | got the rice from {}",
    "todo_remove text": "get rid of milk from {} | erase eggs from {} | strike rice off {}",
}


def lines(key: str) -> tuple[str, ...]:
    return split(EXAMPLES.get(key, ""))
