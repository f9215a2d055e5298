"""Answers a question for a whole kind of fact, such as "What are my goals?"."""

import re

from buddy_shared.contracts.chat import Answer, Question
from buddy_shared.contracts.memory import ListFacts
from buddy_shared.peers import Peers

MOST_LISTED = 10

_FOR_A_KIND = re.compile(
    r"""(?:what\ are|list|show(?:\ me)?|tell\ me)\ my\ (?:current\ )?
        (?P<kind>goal|skill|habit|preference)s
      | what\ do\ you\ (?:know|remember)\ about\ me""",
    re.IGNORECASE | re.VERBOSE,
)


async def overview(peers: Peers, space: str, question: Question) -> Answer | None:
    """Give None for any other question, and if no such fact holds."""
    if not (asked := _FOR_A_KIND.fullmatch(question.message.strip(" ?.!"))):
        return None
    wanted = {"category": asked["kind"] and asked["kind"].lower(), "as_of": question.as_of}
    found = await peers.ask(
        ListFacts.model_validate(wanted | {"space": space, "limit": MOST_LISTED})
    )
    if not found.facts:
        return None
    lines = [f"{fact.ref.place}: {fact.text}" for fact in found.facts]
    if more := found.total - len(found.facts):
        lines.append(f"The Memory page and `buddy facts` have {more} more.")
    return Answer(
        answer="\n\n".join(lines),
        abstained=False,
        method="memory",
        citations=[fact.citation for fact in found.facts],
    )
