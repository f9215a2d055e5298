"""What has one value at a time, under one name however it is phrased."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from buddy_extract.facts.vocabulary import (
    ABOUT,
    AMOUNT,
    BREAK,
    CARS,
    JOBS,
    NAME,
    NUMBER,
    PEOPLE,
    PETS,
    PHONES,
    PHRASE,
    TOOLS,
    WORD,
    any_of,
)
from buddy_extract.facts.worth import telling_words
from buddy_shared.contracts.records import Category


@dataclass(frozen=True)
class Setting:
    """With `ends`, `value` is the one that ended, if the words say."""

    attribute: str
    value: str
    category: Category
    ends: bool = False


_I = re.IGNORECASE
_WE = r"(?:I|we) (?:have |am |are )?(?:been )?"
_MY = r"(?:my|our) (?:(?:new|current|usual|standard|normal) )?"
_CHANGED = any_of("""
    raised increased bumped upped hiked lowered dropped cut reduced changed set put moved updated
    doubled switched improved got brought
""")
_FROM_TO = r"(?: up| down| back)?(?: (?:from|by) \S+(?: \S+){0,2}?)?(?: up| down)? (?:to|at)"
_BECAME = (
    r"(?:is|are|stands at|(?:has |have )?(?:been |was |got )?"
    rf"(?:went|gone|rose|risen|fell|jumped|grew|grown|{_CHANGED}){_FROM_TO})"
)
_PER = r"(?: ?/ ?| (?:an?|per|each|every) | )"
_PLACE = rf"(?!{TOOLS})(?P<value>{NAME})(?!\w|'s)"
_FIRM = rf"(?:the )?(?!{TOOLS})(?P<value>{NAME})"
_JOB = rf"(?P<value>(?:{WORD} ){{0,3}}{JOBS})(?= {BREAK}|[,.]|$)"
_ENDED = rf"(?= {BREAK}|[,.]|$)"
_CAR = rf"(?P<value>(?:{WORD} ){{0,3}}(?:{CARS})(?: (?-i:[A-Z\d])[\w-]*){{0,3}}){_ENDED}"
_PHONE = rf"(?P<value>(?:{WORD} ){{0,2}}{PHONES}(?: (?:\d\w*|pro|max|mini|plus|ultra|SE))*){_ENDED}"
_GOT = r"(?:bought|got|purchased|leased|picked up|(?:switched|upgraded)(?: from .{1,30})? to)"
_A = r"(?:myself )?(?:an?|the|my) (?:(?:brand[- ])?new |used )?"
_FOR_ME = r"(?!.* (?:for|as) (?:my|a gift|him|her))"
_WEIGHT = rf"(?P<value>{NUMBER} ?(?:kg|kilos?|kilograms|lbs?|pounds|stone))\b"
_SUM = rf"{ABOUT}(?P<value>{AMOUNT})"
_NOT = r"(?:I|we) (?:am |are |do )?(?:no longer|not(?=.* any ?more))"

_NAMED: list[tuple[str, Category, str]] = [
    (
        "home",
        "identity",
        rf"{_WE}(?:live|living|lived(?<=have lived)|based|settled) in (?:the )?{_PLACE}",
    ),
    ("home", "identity", rf"{_WE}(?:live|living) in an? {PHRASE} in {_PLACE}"),
    (
        "home",
        "identity",
        rf"{_WE}(?:moved|relocated)(?: back| house| here| over)?(?: from {NAME})? to "
        rf"(?:an? {PHRASE} in |the )?{_PLACE}",
    ),
    ("home", "identity", rf"{_MY}home is (?:in )?{_PLACE}"),
    (
        "employer",
        "identity",
        rf"I (?:am |have been |started )?(?:work|working|employed)(?: as an? {PHRASE})? "
        rf"(?:at|for|by) {_FIRM}",
    ),
    (
        "employer",
        "identity",
        r"I (?:have )?(?:started|got|took|accepted|landed|have)"
        rf"(?: (?:an?|my) (?:new )?(?:job|role|position)(?: as an? {PHRASE})?)? "
        rf"(?:at|with(?<=job with)) {_FIRM}",
    ),
    (
        "employer",
        "identity",
        rf"I (?:have )?joined (?-i:(?!the ))(?!{TOOLS})(?P<value>{NAME})(?: as |$)",
    ),
    ("employer", "identity", rf"I am an? (?:{WORD} ){{0,3}}{JOBS} at {_FIRM}"),
    ("employer", "identity", rf"{_MY}(?:employer is|job is at) {_FIRM}"),
    (
        "job",
        "identity",
        rf"I (?:am |have been |started )?(?:work|working) as an? (?P<value>{PHRASE})",
    ),
    (
        "job",
        "identity",
        r"I (?:am|became) an? (?!.*(?:former|aspiring|amateur|good|bad|great|terrible|home|hard)"
        rf" ){_JOB}",
    ),
    ("job", "identity", rf"I (?:got|was|have been) promoted to (?:an? )?(?P<value>{PHRASE})"),
    (
        "job",
        "identity",
        r"I (?:have )?(?:started|got|took|landed) (?:an?|my) (?:new )?(?:job|role) as an? "
        rf"(?P<value>{PHRASE})",
    ),
    ("job", "identity", rf"{_MY}(?:job title|job|role|profession) is (?:an? )?{_JOB}"),
    (
        "salary",
        "money",
        rf"{_WE}(?:earn|earning|make|making|paid(?<=am paid))"
        rf" {_SUM}(?:{_PER}(?:year|yr|annum|month|annually)\b(?! (?:from|on|in|\w+ing))|$)",
    ),
    ("salary", "money", rf"I (?:have )?got a (?:pay )?(?:raise|rise),? to {_SUM}"),
    ("rent", "money", rf"{_WE}(?:pay|paying) {_SUM}(?:{_PER}\w+)? (?:in |for |on )?rent\b"),
    (
        "rent",
        "money",
        rf"(?:my|our) landlord (?:has )?{_CHANGED} (?:the|my|our) rent{_FROM_TO} {_SUM}",
    ),
    ("car", "identity", rf"I (?:drive|am driving) {_A}(?P<value>{PHRASE})"),
    (
        "car",
        "identity",
        rf"{_WE}(?:{_GOT}|own|have) {_A}{_FOR_ME}(?!.*\b(?:toy|model|rental) "
        rf"(?:car|kit|truck)){_CAR}",
    ),
    ("car", "identity", rf"{_MY}car is an? (?P<value>{PHRASE})"),
    ("phone", "identity", rf"{_WE}(?:{_GOT}|own|have|use|using) {_A}{_FOR_ME}{_PHONE}"),
    ("phone", "identity", rf"{_MY}phone is an? (?P<value>{PHRASE})"),
    (
        "weight",
        "identity",
        rf"{_WE}(?:weigh|weighed in at|down to|up to|(?<=am ))"
        rf" ?{ABOUT}{_WEIGHT}(?! \w*(?:er|over|under|down))",
    ),
    (
        "age",
        "identity",
        r"I (?:am|(?:have )?turned) (?:an? )?(?P<value>\d\d?)(?:[- ]years?[- ]old|$|,| and\b)",
    ),
    ("name", "identity", rf"my name is (?P<value>{NAME})"),
    (
        "relationship status",
        "identity",
        r"(?:I|we) (?:am|are|got|have been) (?:happily |newly )?(?P<value>single|married|engaged"
        r"|divorced|separated|widowed|in a relationship)"
        r"(?= (?:to|for|again|and|with(?<=married with))\b|,|$)",
    ),
]
_ENDINGS: list[tuple[str, Category, str]] = [
    (
        "home",
        "identity",
        rf"(?:{_NOT} (?:live|living) in|{_WE}moved (?:out of|away from)) {_PLACE}",
    ),
    (
        "employer",
        "identity",
        rf"(?:{_NOT} (?:work|working) (?:at|for)|I (?:have )?(?:quit|resigned from)|I (?:got|was) "
        rf"(?:fired|laid off) (?:from|by)) {_FIRM}",
    ),
    (
        "employer",
        "identity",
        rf"I (?:have )?(?:quit|left|lost|resigned from) my job(?: (?:at|with) {_FIRM})?",
    ),
    (
        "employer",
        "identity",
        r"I (?:have |got |was |have been )?(?:resigned|retired|fired|laid off)$",
    ),
    ("job", "identity", rf"{_NOT} (?:work as )?an? {_JOB}"),
    (
        "car",
        "identity",
        rf"(?:{_WE}(?:sold|scrapped|got rid of)|{_NOT} (?:have|own|drive)) (?:my|our|the|a) "
        rf"(?!old|other|second){_CAR}",
    ),
    ("phone", "identity", rf"{_WE}(?:sold|got rid of) my (?!old|other){_PHONE}"),
    (
        "relationship status",
        "identity",
        rf"(?:I|my {PEOPLE} and I) (?:have )?(?:broke|broken|split) up(?: with\b|$)",
    ),
]
_RULES = [
    (attribute, category, re.compile(pattern, _I), rules is _ENDINGS)
    for rules in (_ENDINGS, _NAMED)
    for attribute, category, pattern in rules
]

_CHARGES = re.compile(
    rf"{_WE}(?:started )?(?:charge|charging|bill|billing) (?:(?P<client>(?:my |all )?{PHRASE}) )??"
    rf"{_SUM}(?P<rest>.*)",
    _I,
)
_SHORTEST = rf"{WORD}(?: {WORD}){{0,3}}?"
_NOUN = rf"(?P<noun>{_SHORTEST})(?P<scope> (?:for|with|in|on|at) (?:an? |the |my )?{_SHORTEST})??"
_VALUE = rf"{ABOUT}(?P<value>{AMOUNT}|{NUMBER}(?:%|[a-z]{{1,3}}\b)?|{NAME})(?P<rest>.*)"
_MEASURES = [
    re.compile(rf"{_MY}{_NOUN} {_BECAME} {_VALUE}", _I),
    re.compile(rf"{_WE}{_CHANGED}(?: up)? {_MY}{_NOUN}{_FROM_TO} {_VALUE}", _I),
]
_RATE = re.compile(
    r"(?:(?:freelance|consulting|billing|contract|base) )?(?:(?P<unit>hourly|day|daily) )?"
    r"(?:(?:freelance|consulting|billing) )?rates?|hourly(?: fee| price)?"
)
_RATE_UNIT = re.compile(
    rf"{_PER}(hour|hr|h|day|week|month|word|session|project|lesson|page)(?:ly)?\b"
)
_RATE_SCOPE = re.compile(rf" (?:for|with) (?:the |my )?({PHRASE})", _I)
_ANYONE = re.compile(r"(?:my |all )*(?:clients|customers|people|everyone|work|services|\d{4})?")
_SAME_AS = {
    "annual salary": "salary", "base salary": "salary", "yearly salary": "salary", "pay": "salary",
    "monthly rent": "rent", "body weight": "weight", "children": "kids",
}  # fmt: skip
# One may have several of each at once.
_SEVERAL = re.compile(
    rf"\b(?:{PEOPLE}|{PETS}|(?:goal|hobby|client|project|question|answer|guess|plan|idea|problem"
    r"|order|flight|meeting|appointment|trip|old|previous|former|last|first|other|next|code)\b)",
    _I,
)
_UNIT_AFTER = re.compile(rf"(?: {WORD}){{0,2}}")
_FAVOURITE = re.compile(
    rf"{_MY}(?:all-time )?favou?rite (?P<noun>{PHRASE})(?: of all time)? is (?P<value>[^,;]+?)"
    r"(?:,| because | and | but |$)",
    _I,
)
_BEST = re.compile(r"\b(?:personal (?:best|record)|(?-i:PB|PR))\b", _I)
_BEST_TIME = re.compile(r"\b\d+:\d\d(?::\d\d)?|\b\d+(?:\.\d+)? ?(?:minutes|min|seconds|kg|lbs)\b")
_BEST_IN = re.compile(r"\b(?:\d+ ?km?|half[- ]marathon|marathon|mile|deadlift|squat|bench)\b", _I)
_NOT_YET = re.compile(r"\b(?:was|previous|old|want|hop\w+|aim\w*|will|try\w*|plan\w*|goal|not)\b")
_COUNT = re.compile(
    rf"(?:I|we) (?:have|own|(?:am|are) up to|have (?P<verb>\w+ed|read|written|seen|run)) "
    rf"(?:a total of )?{ABOUT}(?P<value>{NUMBER}) (?P<noun>{PHRASE})"
    r"(?P<total> so far| in total| altogether| in (?:my|the) collection)?(?:,|$)",
    _I,
)
_UNCOUNTED = re.compile(r"\b(?:minute|hour|day|week|month|year|more|left|other)s?\b")


def setting_in(clause: str) -> Setting | None:
    for attribute, category, pattern, ends in _RULES:
        if match := pattern.match(clause):
            value = match.groupdict().get("value") or ""
            value = "" if ends and value.lower() in ("car", "phone") else value
            return Setting(attribute, value, category, ends)
    return next(filter(None, (rule(clause) for rule in _OPEN_RULES)), None)


def _charge(clause: str) -> Setting | None:
    match = _CHARGES.match(clause)
    return _rate(match, "", match["client"] or "") if match else None


def _rate(match: re.Match[str], unit: str, scope: str) -> Setting:
    """The value is the sum alone, so that "$60/hr" after "$60 an hour" is no change."""
    if per := _RATE_UNIT.match(match["rest"]):
        unit = per[1]
    if _ANYONE.fullmatch(scope.lower()):
        later = _RATE_SCOPE.search(match["rest"])
        scope = later[1] if later and not _ANYONE.fullmatch(later[1].lower()) else ""
    unit = "" if unit.startswith("h") else unit.replace("daily", "day")
    name = f"{unit} rate".strip() + (f" for {scope.lower()}" if scope else "")
    return Setting(name, match["value"], "money")


def _measure(clause: str) -> Setting | None:
    match = next(filter(None, (pattern.match(clause) for pattern in _MEASURES)), None)
    if not match or _SEVERAL.search(noun := match["noun"].lower()) or not telling_words(noun):
        return None
    scope, value = (match["scope"] or "").lower(), match["value"]
    is_sum = bool(re.fullmatch(AMOUNT, value))
    if (rate := _RATE.fullmatch(noun)) and (is_sum or value[0].isdigit()) and "%" not in value:
        return _rate(match, rate["unit"] or "", scope.strip().partition(" ")[2])
    if "%" in value and noun == "rate":
        return None
    if value == "one" or match["rest"].startswith(("-", "'")):
        return None
    if not is_sum and (unit := _UNIT_AFTER.match(match["rest"])):
        value += unit[0]
    noun = _SAME_AS.get(noun, noun)
    scope = "" if noun == "salary" else scope
    return Setting(noun + scope, value, "money" if is_sum else "identity")


def _favourite(clause: str) -> Setting | None:
    match = _FAVOURITE.match(clause)
    if not match or not telling_words(match["value"]) or not telling_words(match["noun"]):
        return None
    noun = match["noun"].lower().replace("color", "colour").replace("movie", "film")
    return Setting(f"favourite {noun}", match["value"].strip('"“”'), "preference")


def _best(clause: str) -> Setting | None:
    if not _BEST.search(clause) or _NOT_YET.search(clause):
        return None
    if not (marks := _BEST_TIME.findall(re.sub(r"\b(?:from|by) \S+", "", clause))):
        return None
    event = _BEST_IN.search(clause)
    name = re.sub(r" ?km?$", "k", event[0].lower()).replace("-", " ") if event else ""
    return Setting(f"{name} personal best".strip(), marks[0], "event")


def _count(clause: str) -> Setting | None:
    match = _COUNT.match(clause)
    if not match or (match["verb"] and not match["total"]):
        return None
    noun = match["noun"].lower()
    if _UNCOUNTED.search(noun) or not telling_words(noun):
        return None
    name = f"number of {_SAME_AS.get(noun, noun)} {match['verb'] or ''}"
    return Setting(name.strip(), match["value"], "identity")


_OPEN_RULES: list[Callable[[str], Setting | None]] = [_charge, _best, _favourite, _measure, _count]
