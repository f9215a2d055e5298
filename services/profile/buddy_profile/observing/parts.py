"""The parts of a record: its owner's own sentences, an event's title, a mail's heading."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from email.utils import getaddresses
from typing import Literal, Self

from buddy_profile.observing.durations import booked_minutes
from buddy_profile.observing.features import features
from buddy_shared.contracts.records import ASKED_OF_BUDDY, OWNER, LogRecord
from buddy_shared.text.sentences import sentence_spans
from buddy_shared.text.voices import voices

# Each has a file of examples, and a classifier.
PartKind = Literal["sentences", "events", "mail"]

# What runs past these is mostly pasted in, and each sentence costs an embedding.
MOST_SENTENCES = 40
LONGEST_SENTENCE = 400
# A mail's subject and opening show who it is for.
OPENING_SENTENCES = 3
_ASIDE_WORDS = 3

DASH = re.compile(" [-–—] ")
_BRACKET = re.compile(r" ?\(([^()]{1,20})\)")
_HEADER = re.compile(r"(?:^|\| )(From|To|Subject): ([^|]*)")
_NOT_SAID = re.compile(r"```.*?```|\[image:[^\]]*\]|https?://\S+", re.DOTALL)
# Mail is wrapped in the middle of its sentences.
_WRAP = re.compile(r"(?<=[\w,]) ?\n(?=[a-z])")


@dataclass(frozen=True)
class Event:
    title: str
    place: str
    minutes: int | None

    @property
    def gist(self) -> str:
        """Give the title less a short aside that has no bearing, as in "Swim, same as usual"."""
        head, _, aside = self.title.partition(", ")
        is_idle = len(aside.split()) <= _ASIDE_WORDS and features(aside).cues <= {"past"}
        return head if is_idle and aside.islower() else self.title


@dataclass(frozen=True)
class Mail:
    """`recipients` are pairs of a name and an address, either of which may be empty."""

    sender: str
    recipients: list[tuple[str, str]]
    opening: str


@dataclass(frozen=True)
class Parts:
    """`mail` is only for what the owner sent. Prose that `is_talk` was said to another person."""

    record: LogRecord
    prose: str
    sentences: list[str]
    event: Event | None = None
    mail: Mail | None = None
    is_talk: bool = False

    @classmethod
    def of(cls, record: LogRecord, owner: Sequence[str]) -> Self:
        if event := event_of(record):
            return cls(record, "", [], event=event)
        names = {OWNER, *(name.casefold() for name in owner)}
        own = [each for each in voices(record) if each.speaker.casefold() in names]
        prose = " ".join(record.text[each.start : each.end].strip() for each in own)
        sentences = _sentences(prose)
        if ASKED_OF_BUDDY in record.tags:
            sentences = [each for each in sentences if not each.endswith("?")]
        mail = _mail(record, sentences) if own else None
        is_talk = bool(mail) or any(each.speaker != OWNER for each in own)
        return cls(record, prose, sentences, mail=mail, is_talk=is_talk)

    def texts(self, kind: PartKind) -> list[str]:
        if kind == "events":
            return [self.event.gist] if self.event else []
        if kind == "mail":
            return [self.mail.opening] if self.mail else []
        return self.sentences


def event_of(record: LogRecord) -> Event | None:
    if record.type != "event" and (record.type or record.source != "calendar"):
        return None
    text = record.text[:LONGEST_SENTENCE]
    for bracket in _BRACKET.finditer(text):
        if (minutes := booked_minutes(bracket[1])) is not None:
            return Event(text[: bracket.start()], text[bracket.end() :].lstrip(" -–—"), minutes)
    title, *place = DASH.split(text, maxsplit=1)
    return Event(title, "".join(place), None)


def _sentences(prose: str) -> list[str]:
    found: list[str] = []
    for line in _WRAP.sub(" ", _NOT_SAID.sub("", prose)).splitlines():
        for start, end in sentence_spans(line):
            # A word on its own, such as "Dreadful.", is a verdict on what came before.
            before = f"{found.pop()} " if start and found and " " not in line[start:end] else ""
            found.append((before + line[start:end])[:LONGEST_SENTENCE])
    return [each for each in found if re.search(r"\w", each)][:MOST_SENTENCES]


def _mail(record: LogRecord, sentences: Sequence[str]) -> Mail | None:
    if not record.text.startswith("From: "):
        return None
    fields = {key: value.strip() for key, value in _HEADER.findall(record.text.split("| Body")[0])}
    to = fields.get("To", "")
    recipients = getaddresses([to]) if "@" in to else [(name, "") for name in to.split(", ")]
    opening = " ".join([f"{fields.get('Subject', '')}.", *sentences[:OPENING_SENTENCES]])
    return Mail(fields.get("From", ""), recipients, opening[:LONGEST_SENTENCE])
