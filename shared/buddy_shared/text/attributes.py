"""The words by which a question asks for one of a person's attributes."""

from buddy_shared.text.keywords import keywords

_ALSO_ASKED_BY = {
    "rate": "charge bill hourly hour fee client",
    "home": "live living based city town address",
    "employer": "work company employ",
    "job": "work living occupation profession role title",
    "salary": "earn make paid pay year",
    "rent": "pay month",
    "car": "drive vehicle",
    "weight": "weigh",
    "age": "old",
    "relationship status": "married single engaged",
}
# These go with an attribute, but alone they ask for something else.
_TOO_GENERAL = frozenset(keywords("hour client city town make year pay month title company role"))


def asking_words(attribute: str) -> set[str]:
    return set(keywords(f"{attribute} {_ALSO_ASKED_BY.get(attribute, '')}"))


def is_asked_for(attribute: str, stems: set[str]) -> bool:
    name = set(keywords(attribute))
    return bool(name) and (
        name <= stems or bool((asking_words(attribute) - name - _TOO_GENERAL) & stems)
    )
