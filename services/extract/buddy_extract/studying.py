"""Memory detection: what in a record is worth keeping as a fact."""

from buddy_extract.facts.finding import facts_in
from buddy_shared.contracts.records import ASKED_OF_BUDDY, Log, Memory, Study, as_memories


def study_log(log: Log) -> Study:
    memories = as_memories(log.records)
    return Study(memories=memories, facts=[fact for each in memories for fact in facts_in(each)])


def study_noted(memory: Memory | None) -> Study:
    """A bare question to Buddy is no memory: it would be the best match for its own repetition."""
    facts = facts_in(memory) if memory else []
    if not memory or (not facts and ASKED_OF_BUDDY in memory.record.tags):
        return Study(memories=[], facts=[])
    return Study(memories=[memory], facts=facts)
