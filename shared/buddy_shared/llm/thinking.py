"""Keeps a reasoning model's thoughts out of its answer."""

import re

OPEN, CLOSE = "<think>", "</think>"
_FENCED = re.compile(r"```[\w-]*[ \t]*\n(.*?)(?:\n?```)?", re.DOTALL)


def answer_in(reply: str, *, finished: bool = True) -> str:
    """Give the answer so far: without thoughts, a fence around it, or half a tag at its end.

    Some templates open the thought in the prompt, so that the reply has only its closing tag.
    """
    answer = reply.rpartition(CLOSE)[2].partition(OPEN)[0].strip()
    if not finished and (start := answer.rfind("<")) >= 0:
        half = OPEN.startswith(answer[start:]) or CLOSE.startswith(answer[start:])
        answer = answer[:start].rstrip() if half else answer
    fenced = _FENCED.fullmatch(answer)
    return fenced[1].strip() if fenced and "```" not in fenced[1] else answer


def thinks_unannounced(reply: str) -> bool:
    return CLOSE in reply and OPEN not in reply
