"""The keys under which a memory is found: its words, its facts and its date."""

from buddy_retrieve.store.memory_port import Key
from buddy_shared.amendments import BLANK
from buddy_shared.contracts.records import Fact, Memory
from buddy_shared.text.keywords import keywords
from buddy_shared.text.voices import NOBODY, speaker_of, voices

# An embedding model reads little more than this.
EMBEDDED_CHARS = 1000
# A fact that is most of its memory needs no vector of its own.
MOST_OF_IT = 0.6
# A statement gives only a sign, and a question has one of these words.
_FLOWS = {
    "spending": "spend spent pay paid buy bought cost",
    "income": "income earn receive paid",
    "transfer": "transfer",
}


def key_of(memory: Memory, facts: list[Fact]) -> Key:
    record = memory.record
    main, reply = _halves(memory)
    stated = set(own := keywords(main))
    found = (
        text
        for fact in facts
        for text in (fact.text, fact.attribute, *(tie.name for tie in fact.ties))
    )
    flow = _FLOWS[record.payment.flow] if record.payment else ""
    expansion = keywords(
        " ".join([*found, *record.tags, record.source, flow, f"{record.ts:%B %Y}"])
    )
    return Key(
        id=memory.id,
        thread=memory.thread,
        position=memory.position,
        at=record.ts.timestamp(),
        day=record.ts.toordinal(),
        spoken_of=[(f.when.first.toordinal(), f.when.last.toordinal()) for f in facts if f.when],
        speaker=speaker_of(record),
        own=" ".join(own),
        reply=" ".join(keywords(reply)),
        expansion=" ".join(dict.fromkeys(stem for stem in expansion if stem not in stated)),
        facts=len(facts),
        asks=main.rstrip().endswith(("?", "？")),
    )


def texts_to_embed(memory: Memory, facts: list[Fact]) -> dict[str, str]:
    main = _halves(memory)[0].replace(BLANK, "").strip()
    apart = {
        f.id: f.text for f in facts if len(f.quote) < MOST_OF_IT * len(main) or f.quote not in main
    }
    return {
        name: text[:EMBEDDED_CHARS] for name, text in ({memory.id: main} | apart).items() if text
    }


def _halves(memory: Memory) -> tuple[str, str]:
    """Set an assistant's reply apart. It is long, and says little about the person."""
    text, parts = memory.record.text, voices(memory.record)
    if len(parts) > 1 and parts[-1].speaker == NOBODY:
        return text[parts[0].start : parts[0].end], text[parts[-1].start :]
    return text[parts[0].start :], ""
