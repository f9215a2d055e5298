"""What a question asks about, once the words that only make it a question are set aside."""

import re
from dataclasses import dataclass

from buddy_shared.text.keywords import keywords

_POLITE = r"(?:(?:please|hi|hey|so|and|ok|okay|but|(?:can|could|would)\s+you)[ ,]+)*"
_ASKS_FOR_MEANING = re.compile(
    rf"""{_POLITE}(?:
        what\s+(?:does|do)\s+(?:the\s+(?:term|word)\s+)?(?P<a>.+?)\s+(?:mean|stand\s+for)
      | what(?:['’]s|\s+is)\s+(?:meant\s+by|the\s+(?:meaning|definition)\s+of)\s+(?P<b>.+?)
      | (?:what|who)(?:['’]?s|\s+(?:exactly\s+)?(?:is|are))\s+(?P<c>.+?)
      | (?:define|explain|describe|tell\s+me\s+about|(?:meaning|definition)\s+of
          |i\s+(?:don['’]?t|do\s+not)\s+(?:understand|get))\s+(?P<d>.+?)
    )(?:[ ,]+(?:again|exactly|please|to\s+me))*[\s?.!]*""",
    re.IGNORECASE | re.VERBOSE,
)
_ASIDE = re.compile(r"(?<=\w) \([^)]*\)")
_ARTICLE = re.compile(r"^(?:an?|the) ", re.IGNORECASE)
_FILLER = frozenset(
    keywords("please tell explain describe book author text chapter say mean difference happen")
)
_POINTS_AT_THE_PAGE = frozenset(keywords("page section paragraph part going understand get"))
_THIS = re.compile(r"\b(?:this|that|it|here)\b", re.IGNORECASE)
# Past this, a message is a pasted passage, and no sentence could cover it word for word.
MAX_SUBJECT_CHARS = 200


@dataclass(frozen=True)
class Asked:
    """`subject` is what is to be defined if it `wants_meaning`, and else the whole question."""

    text: str
    terms: frozenset[str]
    subject: str
    wants_meaning: bool = False

    @property
    def name(self) -> str:
        return _ARTICLE.sub("", self.subject).strip(" \"'“”‘’?.!")

    @property
    def about_the_page(self) -> bool:
        return self.terms <= _POINTS_AT_THE_PAGE and bool(self.terms or _THIS.search(self.text))


def read_question(text: str) -> Asked:
    text = " ".join(text.split())
    subject = text if len(text) <= MAX_SUBJECT_CHARS else ""
    if match := _ASKS_FOR_MEANING.fullmatch(subject):
        subject = _ASIDE.sub("", next(filter(None, match.groups())))
        terms = frozenset(keywords(subject))
        # "What is the mean?" is about one of the filler words.
        return Asked(text, terms if len(terms) < 3 else terms - _FILLER, subject, True)
    terms = frozenset(keywords(text))
    return Asked(text, terms - _FILLER or terms, subject)
