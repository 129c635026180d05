"""How German, French, Spanish and Dutch say the few topics of `miss_topics` that matter most.

They are patterns for whole words with no accents, apostrophes or hyphens, and are model-made.
"""

import re

from dobby.values.text import unaccented

_EMERGENCY = (
    r"(ruf\w*|hol\w*|brauche\w*) (\w+ ){0,3}(112|110|feuerwehr|polizei|notarzt|notruf|krankenwagen"
    r"|rettungswagen)|(feuerwehr|polizei|notarzt|krankenwagen) (an)?rufen"
    r"|^(hilfe )?(feuer|notfall)$"
    r"|(es|haus|kuche|wohnung) brennt(?!.* (licht|lampe))|riecht (\w+ ){0,2}nach (gas|rauch)"
    r"|atmet nicht|herzinfarkt|schlaganfall"
    r"|appel\w+ (\w+ ){0,2}(112|15|17|18|pompiers|police|samu|secours|l?ambulance)"
    r"|^au (feu|secours)|il y a (le feu|un incendie|une fuite de gaz)|est en feu"
    r"|sent le (gaz|brule)|ne respire (pas|plus)|crise cardiaque"
    r"|(llam|necesit)\w+ (\w+ ){0,2}(112|911|bomberos|policia|ambulancia|emergencias)"
    r"|^(fuego|socorro|auxilio)$|hay (fuego|un incendio|una fuga de gas)|huele a (gas|humo|quemado)"
    r"|no respira|un infarto"
    r"|bel (\w+ ){0,2}(112|brandweer|politie|ambulance|ziekenwagen)|^(help )?(brand|noodgeval)$"
    r"|er is brand|staat in brand|ruikt? (naar )?(gas|rook)|ademt niet|hartaanval"
)
# What follows one of these is only supposed. They have their accents: "sí" is not "si".
_SUPPOSING = r"wenn|falls|sobald|ob|si|sil|quand|lorsque|en cas|cuando|en caso|als|wanneer|zodra"
WATCH = (
    r"((sag|gib) (mir|uns) bescheid|(benachrichtig|warn|informier)e? (mich|uns))( \w+)?"
    r" (wenn|falls|sobald)"
    r"|(previens|avertis|alerte|dis) ?(moi|nous) (quand|si|sil|lorsque|des que)"
    r"|(avisa|notifica|alerta)(me|nos) (cuando|si|en cuanto)"
    r"|(laat (het )?(me|mij|ons) weten|waarschuw (me|mij|ons)) (als|wanneer|zodra)"
)


def tells_of_an_emergency(text: str) -> bool:
    """The words are cut here, since the English grammar drops some of them, such as "er"."""
    words = " ".join(re.findall(r"\w+", re.sub("['’]", "", text.lower())))
    told = re.split(rf"\b(?:{_SUPPOSING})\b", words)[0].strip()
    return bool(re.search(rf"\b(?:{_EMERGENCY})\b", unaccented(told)))
