"""Puts cited sentences together as an answer, and adds warnings to one."""

import re
from itertools import groupby

from buddy_chat.answers.questions import is_chinese
from buddy_shared.contracts.chat import Answer
from buddy_shared.contracts.refs import Citation

NOT_KNOWN = "I don't know. Nothing I found in your library answers that."
NOT_KNOWN_IN_CHINESE = "我不知道。在你的资料库里没有找到能回答这个问题的内容。"

_AFTER_A_CHINESE_STOP = re.compile("(?<=[。！？]) ")


def compose(citations: list[Citation], warnings: list[str], question: str = "") -> Answer:
    not_known = NOT_KNOWN_IN_CHINESE if is_chinese(question) else NOT_KNOWN
    return Answer(
        answer=quoted(citations) or not_known,
        abstained=not citations,
        method="extractive",
        citations=citations,
        warnings=list(dict.fromkeys(warnings)),
    )


def warned(answer: Answer, *warnings: str) -> Answer:
    distinct = dict.fromkeys([*answer.warnings, *warnings])
    return answer.model_copy(update={"warnings": list(distinct)})


def quoted(citations: list[Citation]) -> str:
    """One paragraph for each page, which names its document too if there are several."""
    several = len({citation.ref.document_id for citation in citations}) > 1
    paragraphs = []
    for ref, group in groupby(citations, key=lambda citation: citation.ref):
        source = f"{ref.title}, {ref.place}" if several else ref.place
        text = _AFTER_A_CHINESE_STOP.sub("", " ".join(each.quote for each in group))
        paragraphs.append(f"{text} ({source})")
    return "\n\n".join(paragraphs)
