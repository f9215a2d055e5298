"""Replies to a message that tells Buddy something and asks nothing."""

from contextlib import suppress

from buddy_chat.records import MessageRecord
from buddy_chat.scribe import Scribe
from buddy_shared.contracts.chat import Answer
from buddy_shared.contracts.memory import AwaitFacts, RecordCitation
from buddy_shared.errors import UnavailableError
from buddy_shared.peers import Peers

KEPT = Answer(answer="I have kept that.", abstained=False, method="noted", citations=[])


async def listen(scribe: Scribe, peers: Peers, said: MessageRecord) -> Answer | None:
    """Keep the message, and say what was learnt from it, if anything was."""
    seq = await scribe.write([said])
    with suppress(UnavailableError):
        learnt = await peers.ask(AwaitFacts(space=said.space, holder=said.id, seq=seq))
        if facts := learnt.facts:
            return Answer(
                answer="I will remember: " + " ".join(f"“{fact.text}”" for fact in facts),
                abstained=False,
                method="noted",
                citations=[RecordCitation(ref=fact.ref, quote=fact.quote) for fact in facts],
            )
    return None
