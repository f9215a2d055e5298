import pytest

from buddy_extract.facts.finding import facts_in
from buddy_shared.contracts.records import LogRecord, as_memories


@pytest.fixture
def found():
    """The facts of a record written on Monday 8 May 2023, each checked against its span."""

    def find(text, **fields):
        record = LogRecord(ts="2023-05-08T22:30:00-07:00", text=text, **fields)
        facts = facts_in(as_memories([record])[0])
        assert all(fact.quote == text[fact.start : fact.end] for fact in facts)
        assert len({fact.id for fact in facts}) == len(facts)
        return facts

    return find
