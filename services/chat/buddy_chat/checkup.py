"""Tests the connection to the model server, for `buddy doctor`."""

from buddy_shared.contracts.health import CheckModel, ModelReport
from buddy_shared.llm.faults import ModelError, NonsenseError
from buddy_shared.llm.model import LanguageModel
from buddy_shared.llm.prompts import Prompt

MAX_LISTED = 10
GREETING = Prompt("Reply with one word.", "Hello.")


async def check_model(model: LanguageModel | None, _: CheckModel) -> ModelReport:
    if model is None:
        return ModelReport()
    offered: list[str] = []
    try:
        offered = await model.offered()
        context = await model.context()
        try:
            await model.answer(GREETING, 8)
        except NonsenseError:
            # An empty greeting is no fault in a server that has just listed its models.
            if not offered:
                raise
    except ModelError as error:
        unknown = offered and {model.name, f"{model.name}:latest"}.isdisjoint(offered)
        hint = f" For --model, it has: {', '.join(offered[:MAX_LISTED])}." if unknown else ""
        return ModelReport(name=model.name, problem=f"{error}{hint}")
    return ModelReport(name=model.name, context_tokens=context)
