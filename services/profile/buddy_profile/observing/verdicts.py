"""Turns the classifiers' scores for the parts of a record into an observation."""

import re
from collections.abc import Mapping

from buddy_profile.observations import Observation
from buddy_profile.observing.bookings import booked
from buddy_profile.observing.classifier import Scores
from buddy_profile.observing.lexicon import word_list
from buddy_profile.observing.parts import Mail, PartKind, Parts
from buddy_profile.observing.payments import category_of, is_fee
from buddy_profile.observing.people import first_name
from buddy_profile.observing.prose import Prose

# What an address adds to a score. It outweighs a doubt, but no certainty.
HINT = 0.6
# More than these are a mailing list.
MOST_RECIPIENTS = 8

_DOMAIN = re.compile(r"@([\w.-]+)")


def observation(parts: Parts, judged: Mapping[PartKind, Mapping[str, Scores]]) -> Observation:
    record = parts.record
    if record.payment:
        return Observation(category=category_of(record), fee=is_fee(record))
    if record.type == "reading":
        return Observation(learning=True)
    if parts.event:
        return booked(parts.event, judged["events"][parts.event.gist])
    told = Prose(parts, [judged["sentences"][each] for each in parts.sentences]).observation()
    if not parts.mail:
        return told
    if not (people := _written_to(parts.mail, judged["mail"][parts.mail.opening])):
        # The aims, lessons and warm words in business mail are the job's.
        return Observation(**told.model_dump(include={"prose", "rest", "milestone", "where"}))
    return told.model_copy(update={"contact": True, "people": people})


def _written_to(mail: Mail, scores: Scores) -> list[str]:
    """Give the recipients who are friends or family."""
    if len(mail.recipients) > MOST_RECIPIENTS:
        return []
    names = [
        first_name(name, address)
        for name, address in mail.recipients
        if scores["contact"] + HINT * _closeness(name.lower(), address.lower(), mail.sender) > 0
    ]
    return list(dict.fromkeys(filter(None, names)))


def _closeness(name: str, address: str, sender: str) -> int:
    box, _, domain = address.partition("@")
    if word_list("relative").search(f"{name} {box}"):
        return 2
    if word_list("role").search(box) or word_list("company").search(name):
        return -3
    if word_list("free_mail").match(domain):
        return 1
    return -1 if domain in _DOMAIN.findall(sender.lower()) else 0
