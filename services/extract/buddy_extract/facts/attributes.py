"""What has one value at a time, under one name however it is phrased."""

import re

from buddy_extract.facts.measures import measure_in
from buddy_extract.facts.setting import Setting
from buddy_extract.facts.vocabulary import (
    ABOUT,
    BREAK,
    CARS,
    CHANGED,
    FROM_TO,
    JOBS,
    MY,
    NAME,
    NUMBER,
    PER,
    PHONES,
    PHRASE,
    SUM,
    TOOLS,
    WE,
    WORD,
)
from buddy_shared.contracts.records import Category

_I = re.IGNORECASE
_PLACE = rf"(?!{TOOLS})(?P<value>{NAME})(?!\w|'s)"
_FIRM = rf"(?:the )?(?!{TOOLS}|Christmas|Easter|\w+day\b)(?P<value>{NAME})"
_JOB = rf"(?:\d+-year-old )?(?P<value>(?:{WORD} ){{0,3}}{JOBS})(?= {BREAK}|[,.]|$)"
_ENDED = rf"(?= {BREAK}|[,.]|$)"
_CAR = rf"(?P<value>(?:{WORD} ){{0,3}}(?:{CARS})(?: (?-i:[A-Z\d])[\w-]*){{0,3}}){_ENDED}"
_PHONE = rf"(?P<value>(?:{WORD} ){{0,2}}{PHONES}(?: (?:\d\w*|pro|max|mini|plus|ultra|SE))*){_ENDED}"
_GOT = r"(?:bought|got|purchased|leased|picked up|(?:switched|upgraded)(?: from .{1,30})? to)"
_A = r"(?:myself )?(?:an?|the|my) (?:(?:brand[- ])?new |used )?"
_FOR_ME = r"(?!.* (?:for|as) (?:my|a gift|him|her))"
_WEIGHT = rf"(?P<value>{NUMBER} ?(?:kg|kilos?|kilograms|lbs?|pounds|stone))\b"
_DIET = r"(?P<value>vegan|vegetarian|pescatarian)\b"
_NOT = r"(?:I|we) (?:am |are |do )?(?:no longer|not(?=.* any ?more))"

# Some write no capitals at all, which leaves only "live in" as a sure sign of a place.
_UNCAPITALISED = re.compile(
    rf"(?<=^I live in )(?!fear|hope|\w*town|\w+ housing){WORD}(?: {WORD})?$"
)

_NAMED: list[tuple[str, Category, str]] = [
    (
        "home",
        "identity",
        rf"{WE}(?:live|living|lived(?<=have lived)|based|settled) in (?:the )?{_PLACE}",
    ),
    ("home", "identity", rf"{WE}(?:live|living) in an? {PHRASE} in {_PLACE}"),
    (
        "home",
        "identity",
        rf"{WE}(?:moved|relocated)(?: back| house| here| over)?(?: from {NAME})? to "
        rf"(?:an? {PHRASE} in |the )?{_PLACE}",
    ),
    ("home", "identity", rf"{MY}home is (?:in )?{_PLACE}"),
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
        rf"I (?:have )?joined {_FIRM} as an? (?:{WORD} ){{0,3}}{JOBS}",
    ),
    ("employer", "identity", rf"I am an? (?:{WORD} ){{0,3}}{JOBS} at {_FIRM}"),
    ("employer", "identity", rf"{MY}(?:employer is|job is at) {_FIRM}"),
    (
        "job",
        "identity",
        rf"I (?:am |have been |started )?(?:work|working) as an? "
        r"(?!(?:team|group|pair|unit|family|whole|way)\b)"
        rf"(?P<value>{PHRASE})",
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
    ("job", "identity", rf"{MY}(?:job title|job|role|profession) is (?:an? )?{_JOB}"),
    (
        "salary",
        "money",
        rf"{WE}(?:earn|earning|make|making|paid(?<=am paid))"
        rf" {SUM}(?:{PER}(?:year|yr|annum|month|annually)\b(?! (?:from|on|in|\w+ing))|$)",
    ),
    ("salary", "money", rf"I (?:have )?got a (?:pay )?(?:raise|rise),? to {SUM}"),
    ("rent", "money", rf"{WE}(?:pay|paying) {SUM}(?:{PER}\w+)? (?:in |for |on )?rent\b"),
    (
        "rent",
        "money",
        rf"(?:my|our) landlord (?:has )?{CHANGED} (?:the|my|our) rent{FROM_TO} {SUM}",
    ),
    ("car", "identity", rf"I (?:drive|am driving) {_A}(?P<value>{PHRASE})"),
    (
        "car",
        "identity",
        rf"{WE}(?:{_GOT}|own|have) {_A}{_FOR_ME}(?!.*\b(?:toy|model|rental) "
        rf"(?:car|kit|truck)){_CAR}",
    ),
    ("car", "identity", rf"{MY}car is an? (?P<value>{PHRASE})"),
    ("phone", "identity", rf"{WE}(?:{_GOT}|own|have|use|using) {_A}{_FOR_ME}{_PHONE}"),
    ("phone", "identity", rf"{MY}phone is an? (?P<value>{PHRASE})"),
    (
        "weight",
        "identity",
        rf"{WE}(?:weigh|weighed in at|down to|up to|(?<=am ))"
        rf" ?{ABOUT}{_WEIGHT}(?! \w*(?:er|over|under|down))",
    ),
    (
        "age",
        "identity",
        r"I (?:am|(?:have )?turned) (?:an? )?(?P<value>\d\d?)(?:[- ]years?[- ]old|$|,| and\b)",
    ),
    ("diet", "identity", rf"I (?:am|went|became|have been|have gone) (?:a )?{_DIET}"),
    ("hourly pay", "money", rf"I (?:earn|make|get paid|am paid) {SUM}{PER}(?:hour|hr)$"),
    ("savings", "money", rf"(?:I|we) have {SUM} (?:in (?:my |our )?savings|saved)$"),
    ("home", "identity", rf"{WE}moved into (?:an?|my|our) {PHRASE} in {_PLACE}"),
    ("car", "identity", rf"{WE}traded (?:in )?(?:my|our) {PHRASE}(?: in)? for {_A}{_CAR}"),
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
        rf"(?:{_NOT} (?:live|living) in|{WE}moved (?:out of|away from)) {_PLACE}",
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
        rf"(?:{WE}(?:sold|scrapped|got rid of)|{_NOT} (?:have|own|drive)) (?:my|our|the|a) "
        rf"(?!old|other|second){_CAR}",
    ),
    ("diet", "identity", rf"{_NOT} (?:a )?{_DIET}"),
    ("phone", "identity", rf"{WE}(?:sold|got rid of) my (?!old|other){_PHONE}"),
    (
        "relationship status",
        "identity",
        r"(?:I|we) (?:have )?(?:broke|broken|split) up(?: with\b|$)",
    ),
]
_RULES = [
    (attribute, category, re.compile(pattern, _I), rules is _ENDINGS)
    for rules in (_ENDINGS, _NAMED)
    for attribute, category, pattern in rules
]


def setting_in(clause: str) -> Setting | None:
    if clause[1:].islower():
        clause = _UNCAPITALISED.sub(lambda match: match[0].title(), clause)
    for attribute, category, pattern, ends in _RULES:
        if match := pattern.match(clause):
            value = match.groupdict().get("value") or ""
            value = "" if ends and value.lower() in ("car", "phone") else value
            return Setting(attribute, value, category, ends)
    return measure_in(clause)
