"""What a question asks about, once the words that only make it a question are set aside."""

import re
from dataclasses import dataclass

from buddy_chat.answers import chinese
from buddy_shared.text.chinese import has_han
from buddy_shared.text.keywords import keywords
from buddy_shared.text.terms import term_key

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
# Two English words, since "which 是什么" asks about a command.
_ENGLISH_FRAME = re.compile(
    rf"{_POLITE}(?:(?:what|who|why|how|when|where|which|is|are|does|do|tell|i) [a-z]"
    r"|what['’]s |define |explain |describe )",
    re.IGNORECASE,
)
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
        return _ARTICLE.sub("", self.subject).strip(" \"'“”‘’?.!「」『』《》`？。！")

    @property
    def is_chinese(self) -> bool:
        return is_chinese(self.text)

    @property
    def about_the_page(self) -> bool:
        if self.is_chinese:
            return bool(chinese.POINTS_AT_THE_PAGE.fullmatch(self.text))
        return self.terms <= _POINTS_AT_THE_PAGE and bool(self.terms or _THIS.search(self.text))


def is_chinese(question: str) -> bool:
    """Tell "什么是 git rebase？" from "What does 线粒体 mean?", by the words that frame it."""
    return has_han(question) and not _ENGLISH_FRAME.match(question)


def is_all_of(subject: str, key: str) -> bool:
    """Tell whether a concept's key is all that a subject says."""
    if has_han(key):
        return term_key(subject) == key or term_key(" ".join(keywords(subject))) == key
    return set(keywords(subject)) == set(keywords(key))


def read_question(text: str) -> Asked:
    text = " ".join(text.split())
    subject = text if len(text) <= MAX_SUBJECT_CHARS else ""
    if is_chinese(text):
        match = chinese.ASKS_FOR_MEANING.fullmatch(subject)
        subject = next(filter(None, match.groups())).strip() if match else subject
        return Asked(text, chinese.terms_of(subject or text), subject, bool(match))
    if match := _ASKS_FOR_MEANING.fullmatch(subject):
        subject = _ASIDE.sub("", next(filter(None, match.groups())))
        terms = frozenset(keywords(subject))
        # "What is the mean?" is about one of the filler words.
        return Asked(text, terms if len(terms) < 3 else terms - _FILLER, subject, True)
    terms = frozenset(keywords(text))
    return Asked(text, terms - _FILLER or terms, subject)
