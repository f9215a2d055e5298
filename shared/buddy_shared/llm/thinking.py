"""Keeps a reasoning model's thoughts out of its answer."""

import re

OPEN, CLOSE = "<think>", "</think>"
_FENCED = re.compile(r"```[\w-]*[ \t\r]*\n(.*?)(?:\n?```)?", re.DOTALL)
_HALF_A_FENCE = re.compile(r"`{1,2}|```[\w-]*")


def answer_in(reply: str, *, finished: bool = True) -> str:
    """Give the answer so far: without thoughts, a fence around it, or half a mark at its end.

    Some templates open the thought in the prompt, so that the reply has only its closing tag.
    """
    answer = reply.rpartition(CLOSE)[2].partition(OPEN)[0].strip()
    if not finished and (start := answer.rfind("<")) >= 0:
        half = OPEN.startswith(answer[start:]) or CLOSE.startswith(answer[start:])
        answer = answer[:start].rstrip() if half else answer
    if not finished and _HALF_A_FENCE.fullmatch(answer):
        return ""
    fenced = _FENCED.fullmatch(answer if finished else answer.rstrip("`"))
    return fenced[1].strip() if fenced and "```" not in fenced[1] else answer


def thinks_unannounced(reply: str) -> bool:
    return CLOSE in reply and OPEN not in reply
