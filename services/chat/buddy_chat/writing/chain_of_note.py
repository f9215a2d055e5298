"""Reading memories with a model: a note on each piece of evidence, and then the answer."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date

from buddy_chat.writing.author import PROMPTS
from buddy_chat.writing.grounding import NO_ANSWER
from buddy_shared.contracts.chat import Answer
from buddy_shared.contracts.memory import RecordCitation
from buddy_shared.contracts.records import Period
from buddy_shared.llm.faults import ModelError, NonsenseError
from buddy_shared.llm.model import LanguageModel
from buddy_shared.llm.prompts import Prompt, as_data
from buddy_shared.llm.tokens import tokens_in
from buddy_shared.text.language import language_of

REPLY_TOKENS, PERIOD_TOKENS = 700, 40

_ANSWER = re.compile(r"^[#*\s]*(?:ANSWER|答案)[*\s]*[:：][*\s]*", re.IGNORECASE | re.MULTILINE)
_MARKS = re.compile(r"\s*[\[【(]\s*(S\d{1,3}(?:\s*[,，;]\s*S?\d{1,3})*)\s*[\]】)]")
_AMOUNT = re.compile(r"(?<=[$€£¥])\s?\d[\d,]*(?:\.\d+)?")
_ARITHMETIC = re.compile(
    r"\b(?:total|sum|altogether|combined|more|less|differen|average|sav|spen)|总|共|差", re.I
)
_DAY = re.compile(r"\d{4}-\d\d-\d\d")


async def read(
    model: LanguageModel,
    question: str,
    today: date,
    sources: Sequence[tuple[RecordCitation, str]],
    tell: Callable[[str], None],
) -> Answer | None:
    """Take each citation with its description, best first. Give None if they hold no answer."""

    def prompt(given: Sequence[tuple[RecordCitation, str]]) -> Prompt:
        numbered = "\n".join(f"[S{n}] {text}" for n, (_, text) in enumerate(given, 1))
        fields = {
            "question": question,
            "today": f"{today:%A %d %B %Y}",
            "sources": as_data(numbered),
        }
        return PROMPTS.render("memory", language_of(question), **fields)

    reply_tokens = min(REPLY_TOKENS, await model.context() // 3)
    room, fitting = await model.room(prompt([]), reply_tokens), []
    for source in sources:
        if (cost := tokens_in(f"[S99] {source[1]}\n")) <= room:
            fitting.append(source)
            room -= cost
    if not fitting:
        raise ModelError("The model's context has no room for the evidence. Raise it.")
    fitting.sort(key=lambda each: each[0].ref.ts)
    reply = await model.answer(prompt(fitting), reply_tokens)
    if answer := _checked(reply.text, question, fitting):
        tell(answer.answer)
    return answer


def _checked(
    reply: str, question: str, sources: Sequence[tuple[RecordCitation, str]]
) -> Answer | None:
    """It may count and subtract, so its numbers cannot all be checked. Its sources can."""
    *notes, said = _ANSWER.split(reply)
    if said.strip().upper().startswith(NO_ANSWER):
        return None
    cited: list[RecordCitation] = []

    def dated(marks: re.Match[str]) -> str:
        numbers = map(int, re.findall(r"\d+", marks[1]))
        found = [sources[n - 1][0] for n in numbers if 1 <= n <= len(sources)]
        cited.extend(found)
        return f" ({'; '.join(dict.fromkeys(each.ref.place for each in found))})" if found else ""

    text = _MARKS.sub(dated, said).strip()
    if not notes or not cited:
        raise NonsenseError("What the model wrote could not be traced to your memories.")
    known = set(
        re.findall(
            r"\d+(?:\.\d+)?", " ".join([question, *(s for _, s in sources)]).replace(",", "")
        )
    )
    amounts = {each.strip().replace(",", "") for each in _AMOUNT.findall(text)}
    if not amounts <= known and not _ARITHMETIC.search(question):
        raise NonsenseError("The model gave an amount that is in none of your memories.")
    return Answer(answer=text, abstained=False, method="llm", citations=[*dict.fromkeys(cited)])


async def period_of(model: LanguageModel, question: str, today: date) -> Period | None:
    """Have the model date a time that the rules cannot, such as "over the Easter holidays"."""
    prompt = PROMPTS.render("period", language_of(question), question=question, today=today)
    days = _DAY.findall((await model.answer(prompt, PERIOD_TOKENS)).text)
    with suppress(ValueError):
        found = sorted(map(date.fromisoformat, days))
        return Period(first=found[0], last=found[-1]) if found else None
    return None
