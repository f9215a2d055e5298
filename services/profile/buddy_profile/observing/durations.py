"""How long something took, from "1h 15m", "an hour and a half" or "forty-five minutes"."""

import re

_SMALL = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {word: value for value, word in enumerate(_SMALL.split(), 1)} | {
    word: 10 * value for value, word in enumerate(_TENS.split(), 2)
}
_SPELT = re.compile(r"\b(?:{0})(?:[- ](?:{0}))?\b".format("|".join(NUMBER_WORDS)))
_PHRASES = {
    r"\b(?:3[- ]quarters|3/4) of an hour": "45 min",
    r"\b(?:a )?quarter (?:of an )?hour": "15 min",
    r"\bhalf[- ](?:an[- ])?hour": "30 min",
    r"\ba couple (?:of )?hours": "2 hours",
    r"\b(?:an|a (?:good|full|solid|whole)|the) hour\b|(?<![\d.])(?<!\d[- ])\bhour-long": "1 hour",
    r"\b(\d+)(?: and a half hours?| hours? and a half|½ ?hours?)": r"\1.5 hours",
    r"\b(\d+)(?: and a quarter hours?| hours? and a quarter)": r"\1.25 hours",
}
_NUMBER = r"(?<![\d.:,])\d{1,4}(?:\.\d+)?"
_LENGTH = re.compile(
    rf"""(?: (?P<hours>{_NUMBER}) [- ]? (?:hours?|hrs?|h)
             (?: (?:\ and\ |\ )? (?P<more>[0-5]?\d) (?:\ ?(?:minutes?|mins?|m)|(?!\ ?\w)) )?
           | (?P<minutes>{_NUMBER}) (?:[- ](?:\w+\ )??(?=min))? (?P<unit>minutes?|mins?|m)
           | (?P<days>{_NUMBER}) \ ? (?:days?|d)
         ) \b (?!\ (?:late|early|ago|before|after|away|later|of\ sleep|a\ (?:day|week)|per))""",
    re.VERBOSE,
)
DAY_MINUTES = 24 * 60
# "400m" in a diary is a distance.
_MOST_BARE_MINUTES = 180


def booked_minutes(text: str) -> int | None:
    """Read a calendar's "45m", "1.5h" or "3 days"."""
    match = _LENGTH.fullmatch(text.strip().lower())
    return _minutes(match) if match else None


def told_minutes(sentence: str) -> int | None:
    """Give the first length under a day that a sentence tells of."""
    text = _SPELT.sub(_in_digits, sentence.lower())
    for phrase, figures in _PHRASES.items():
        text = re.sub(phrase, figures, text)
    for match in _LENGTH.finditer(text):
        minutes = _minutes(match)
        if 0 < minutes < (_MOST_BARE_MINUTES if match["unit"] == "m" else DAY_MINUTES):
            return minutes
    return None


def _in_digits(match: re.Match[str]) -> str:
    return str(sum(NUMBER_WORDS[word] for word in re.split("[- ]", match[0])))


def _minutes(match: re.Match[str]) -> int:
    worth = {"days": DAY_MINUTES, "hours": 60, "more": 1, "minutes": 1}
    return round(sum(float(match[part] or 0) * each for part, each in worth.items()))
