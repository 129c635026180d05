"""Things that people ask of an assistant and that no meaning covers. A guess must beat them all."""

from dobby.understanding.parsers.encoder.meanings import Meaning, split

_EXAMPLES = """
write an email to my boss | read my unread mail | any messages from grandma | answer that email
forward this to the accountant | clear out my inbox | open my mailbox | start a new email
text my sister that i am on my way | phone the dentist | call mum | save this number as a contact
look up his address | what is her phone number | delete the spam | did anybody write to me
post this photo online | tweet that the airline lost my bag | open instagram | who liked my post
complain to the company about their service | update my status | what are my friends posting
read the headlines | what is happening in the world | put the news on | any news on the election
keep me posted about the strike | turn on news alerts | who won the match | football scores
open the newspaper | latest on the storm in florida | what is trending
how are my shares doing | is the market up or down | price of gold | convert dollars to yen
did the stock go up | what is the exchange rate | pay the electricity bill | raise my credit limit
get me a cab to the airport | book two seats on the train | when is the next bus
directions to the station | how bad is the traffic | is the motorway closed | find a flight to rome
how long is the drive to work | cancel my ride | are the roads clear | traffic lights on main street
order a curry | get a pizza delivered | where is my takeaway | reserve a table for four
order a coffee from starbucks | find a coffee shop nearby | best cafe in town | buy coffee beans
how do i brew good coffee | how much caffeine is in a latte | recipe for iced coffee
what should i make for dinner | how do i roast a turkey | what can replace butter
what temperature do i bake bread at | make me a sandwich | cook some pasta | show me a cake recipe
how long do eggs boil | teach me to make soup | does that place do takeout | i am hungry
what is on this weekend | suggest a good film | things to do near me | which shops are open
is the pharmacy open | when does the bank close | recommend a book | find a gym close by
any concerts in town | cinema times | where can i buy a lamp | order new light bulbs
buy a vacuum cleaner | find a cleaning service | call a locksmith | best speakers to buy
what is the capital of peru | how high is everest | who wrote hamlet | tell me about the romans
how fast is the speed of light | who invented the light bulb | how does a thermostat work
what is the volume of a sphere | why is the sky blue | how hot is the sun | when was she born
what does serendipity mean | definition of a vacuum | spell necessary | translate this into french
describe a giraffe | what does a violin look like | who is he married to | population of india
what is twelve times nine | add five and seven | divide 90 by 4 | increase 50 by 10 percent
tell me a joke | sing me a song | tell a story | play a game with me | flip a coin | quiz me
how are you | who made you | i love you | you are useless | good morning | good night | see you
i had a long day | i am bored | i feel sad | cheer me up | brighten my day | lighten up
my boss is a pain | that is cool | sounds good | never mind | whatever | that was a hot take
she is very bright | a dark comedy | i have a cold | i am a big fan | calm down | hurry up
speak more slowly | change your voice | say that again | stop talking
who sings this | what song is this | i like this song | save this to my favourites
make a playlist | download that album | rate this five stars | show the lyrics | buy this track
find a podcast about history | open my audiobook | shuffle my library
add a meeting to my calendar | move my appointment | invite sam to lunch | clear my diary
open the browser | take a screenshot | restart my phone | turn on bluetooth | turn off notifications
lock my phone | close this tab | open the settings | search the web | print this | take a note
start my workout | count my steps | track my parcel | start the car | feed the cat | walk the dog
do my homework | clean my teeth | wash the car | take out the rubbish | iron my shirt | fix the tap
the bulb has blown | the vacuum is broken | i bought a new lamp | i like these curtains
that lamp is lovely | the speaker was expensive | we need a new tv | the plug is behind the sofa
my favourite colour is green | paint the wall blue | what should i wear | asdf qwerty | blah blah
"""


SOMETHING_ELSE = Meaning("something else", split(_EXAMPLES))
