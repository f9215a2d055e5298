"""Which facts still hold. A new value closes the old one by when each was said."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from datetime import date

from buddy_graph.store.life_port import Said, Statement
from buddy_shared.amendments import Amendments
from buddy_shared.contracts.memory import KnownFact
from buddy_shared.contracts.records import OWNER
from buddy_shared.text.keywords import keywords
from buddy_shared.text.terms import term_key


def in_order(said: Said) -> list[KnownFact]:
    """Give every fact, the oldest first, with the time at which it was closed if it was."""
    facts = list(_known(said))
    standing: defaultdict[Hashable, list[int]] = defaultdict(list)
    for place, fact in enumerate(facts):
        for subject, state in _claims(fact):
            earlier = standing[fact.speaker, subject]
            if earlier and subject == fact.attribute and _ends_another(fact, facts[earlier[-1]]):
                continue
            # What stands about one subject all agrees, so the last speaks for the rest.
            if earlier and dict(_claims(facts[earlier[-1]]))[subject] != state:
                closing = {"valid_to": fact.valid_from, "replaced_by": fact.id}
                for at in earlier:
                    if not facts[at].valid_to and not _is_past(facts[at]):
                        facts[at] = facts[at].model_copy(update=closing)
                earlier.clear()
            earlier.append(place)
    return facts


def holds(fact: KnownFact, as_of: date | None) -> bool:
    if as_of is None:
        return fact.valid_to is None
    return fact.valid_from.date() <= as_of and not (fact.valid_to and fact.valid_to.date() <= as_of)


def _claims(fact: KnownFact) -> Iterator[tuple[Hashable, str | None]]:
    """An attribute has one value at a time. A tie only holds or has ended, so any number can."""
    if fact.attribute:
        yield fact.attribute, None if fact.ends else term_key(fact.value or fact.text)
    for tie in fact.ties:
        yield (tie.relation, term_key(tie.name)), None if fact.ends else ""


def _ends_another(fact: KnownFact, standing: KnownFact) -> bool:
    """Selling the old Fiat does not end the new Volvo."""
    named = set(keywords(fact.value))
    return (
        fact.ends and bool(named and standing.value) and named.isdisjoint(keywords(standing.value))
    )


def _is_past(fact: KnownFact) -> bool:
    """That someone ran a race stays true when they give up running."""
    return fact.category == "event" and not fact.attribute and not fact.ends


def _known(said: Said) -> Iterator[KnownFact]:
    amendments, owner = Amendments(said.amendments), {name.casefold() for name in said.owner}
    for statement in sorted(said.statements, key=_when):
        if fact := amendments.fact(statement.fact):
            yield KnownFact(
                **dict(fact)
                | {"speaker": OWNER if fact.speaker.casefold() in owner else fact.speaker},
                id=fact.id,
                valid_from=fact.said_at,
                corrected=amendments.corrects(fact),
                ref=statement.ref,
            )


def _when(statement: Statement) -> tuple[float, int, int, str]:
    fact = statement.fact
    return fact.said_at.timestamp(), statement.position, fact.start, fact.memory_id
