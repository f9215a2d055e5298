"""Makes a follow-up stand alone: "how about in June?" after "What did I pay in January?"."""

import re
from collections.abc import Sequence
from functools import reduce

from buddy_chat.answers.questions import read_question
from buddy_chat.inquiry.arguments import dimension_words
from buddy_chat.phrasing.requests import is_a_request
from buddy_chat.phrasing.subjects import compares
from buddy_shared.text.days import local_today
from buddy_shared.text.keywords import keywords
from buddy_shared.text.periods import periods_in

LOOKED_BACK = 6
# Past this many words of substance, a question with "it" in it has its own subject.
LEANS_UP_TO = 3
FRAGMENT_WORDS = 5

_OPENER = r"(?:(?:ok(?:ay)?|and|but|so|then|now|also)\b[ ,]*)"
_FRAGMENT = re.compile(
    rf"{_OPENER}*(?:(?:what|how) about|(?:do )?(?:the )?same(?: thing)?(?: for| with|,)?) (.+)",
    re.I,
)
_ADDED = re.compile(rf"{_OPENER}*and (.+)", re.I)
_FOR_MORE = re.compile(
    rf"{_OPENER}*(?:why(?: not)?|how so|when|where|who|how much|go on|(?:tell me )?more"
    r"|(?:give (?:me )?)?an example|for example|anything else|what else)",
    re.I,
)
_THING = re.compile(r"\b(?:its?|they|them|their|(?:that|those)(?=$| (?:is|was|mean|work)))\b")
_SOMEONE = re.compile(r"\b(?:he|she|him|his|her)\b", re.I)
# "Is it raining?", "how long does it take to ...": this "it" stands for nothing.
_EMPTY_IT = re.compile(
    r"\bit (?:\w+ )?(?:to|that|if|when)\b|\bit (?:take|rain|snow)|time is it", re.I
)
_OWNING = ("its", "their", "his")
_NAME = re.compile(r"(?<=\s)[A-Z][a-z]+(?: [A-Z][a-z]+)*|\bmy \w+")
_BEFORE_A_TIME = re.compile(r"\b(?:in|on|during|for|at|over|from|of) (?:the )?$", re.I)
_PREPOSITION = r"(?:about|on|for|of|with|to|at|in|against|than|versus|vs\.?)"
_OBJECT = re.compile(rf".*\b{_PREPOSITION} (.+)|.*\b(my .+?)(?: (?:is|was|called))?", re.I)
_A_STEP = re.compile(r"(?:in )?the (?P<unit>day|week|month|year) (?:before|(?P<after>after))", re.I)
_LEADS_TO_A_TIME = re.compile(r"^(?:in|on|during) ", re.I)
_LEADS_IN = re.compile(rf"^{_PREPOSITION} ", re.I)


def standalone(text: str, prev: Sequence[str]) -> str:
    """The earlier questions may be follow-ups too. One that stands alone comes back unchanged."""
    return reduce(_following, [*prev[-LOOKED_BACK:], text])


def dangles(text: str) -> bool:
    """Tell whether nothing but an earlier question could say what this one is about."""
    bare = _bare(text)
    if _FOR_MORE.fullmatch(bare):
        return True
    if fragment := _FRAGMENT.fullmatch(bare):
        return not keywords(_timeless(fragment[1])[0])
    return bool(_THING.search(bare) or _SOMEONE.search(bare)) and not keywords(bare)


def _following(earlier: str, text: str) -> str:
    before, bare = _bare(earlier), _bare(text)
    if not before:
        return text
    if _FOR_MORE.fullmatch(bare):
        return f"{before}? {text}"
    if fragment := _fragment(bare, before):
        return f"{_swapped(before, fragment)}?"
    if not is_a_request(text) or len(keywords(bare)) > LEANS_UP_TO:
        return text
    if _NAME.search(_timeless(text)[0]) or re.search(r"\w(?: and|,|[.?]) \w", bare):
        return text
    if _SOMEONE.search(text):
        return _resolved(text, _SOMEONE, "".join(_NAME.findall(_timeless(before)[0])[-1:]))
    if _THING.search(bare) and not _EMPTY_IT.search(text):
        return f"{_resolved(bare, _THING, _topic(_timeless(before)[0]) or before)}?"
    return text


def _fragment(bare: str, before: str) -> str | None:
    if match := _FRAGMENT.fullmatch(bare):
        return match[1]
    added = _ADDED.fullmatch(bare)
    rest = added[1] if added else bare
    if (
        is_a_request(rest)
        or len(rest.split()) > FRAGMENT_WORDS
        or re.match(r"(?:I|we)\b", rest, re.I)
    ):
        return None
    # As "last year" does, or "Sam" when Buddy has asked with whom to compare.
    answers = compares(before) and not _topic(before) and len(rest.split()) <= 2
    return rest if added or answers or not _timeless(rest)[0] else None


def _swapped(before: str, fragment: str) -> str:
    """Put the fragment's time in the place of the old one, and its subject likewise."""
    (subject, time), (frame, old_time) = _timeless(fragment), _timeless(before)
    if old_time and (step := _A_STEP.fullmatch(fragment)):
        side = "after" if step["after"] else "before"
        return f"{frame} in the {step['unit']} {side} {_LEADS_TO_A_TIME.sub('', old_time)}"
    if subject:
        frame = _with_subject(frame, subject)
        # A comparison is with a person or with a time.
        old_time = "" if compares(frame) and not dimension_words(subject) else old_time
    elif compares(frame):
        frame = re.sub(r" (?:with|to|against)(?: \w+)?$", "", frame)
        time = re.sub(r"^(?:in|on|with|to) ", "", time, flags=re.I)
        frame += "" if frame.endswith(("than", "than I was", "vs", "versus")) else " with"
    return " ".join(filter(None, (frame, time or old_time)))


def _with_subject(frame: str, subject: str) -> str:
    subject = _LEADS_IN.sub("", subject)
    old = dimension_words(frame) if dimension_words(subject) else ""
    if old:
        return frame.replace(old, re.sub("^my ", "", subject, flags=re.I), 1)
    if dimension_words(subject) and compares(frame):
        return f"For {subject}: {frame}"
    if old := _topic(frame):
        start = frame.rindex(old)
        return frame[:start] + subject + frame[start + len(old) :]
    if compares(frame):
        return f"{frame.removesuffix(' with')} with {subject}"
    return f"{frame} for {subject}"


def _topic(question: str) -> str:
    """Give the words that a question is about, as they stand in it, or none."""
    if (asked := read_question(question)).wants_meaning and asked.subject in question:
        return asked.subject
    if match := _OBJECT.fullmatch(question):
        return match[1] or match[2]
    if match := re.fullmatch(r"(?:how|why) (?:does|do|is|are) (?!I\b)(.+) \w+", question, re.I):
        return match[1]
    return "".join(_NAME.findall(question)[-1:])


def _resolved(text: str, pronoun: re.Pattern[str], meant: str) -> str:
    def named(match: re.Match[str]) -> str:
        word, after = match[0].lower(), text[match.end() :]
        owns = word in _OWNING or (word == "her" and keywords(" ".join(after.split()[:1])))
        return f"{meant}'s" if owns else meant

    return pronoun.sub(named, text, 1) if meant else text


def _timeless(text: str) -> tuple[str, str]:
    """Give a text without its last mention of a time, and that mention with its preposition."""
    if len(text.split()) == 1 and periods_in(f"in {text}", local_today()):
        return "", text if text.lower().endswith("day") else f"in {text}"
    if not (mentions := periods_in(text, local_today())):
        return text, ""
    start, end = mentions[-1].start, mentions[-1].end
    start = before.start() if (before := _BEFORE_A_TIME.search(text, 0, start)) else start
    return " ".join((text[:start] + text[end:]).split()), text[start:end]


def _bare(text: str) -> str:
    return " ".join(text.split()).strip(" ?.!…")
