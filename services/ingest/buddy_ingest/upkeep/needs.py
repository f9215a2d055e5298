"""Whose work each stage of a document waits for."""

from buddy_shared.bus.topology import CONSUMERS, Consumer
from buddy_shared.contracts.ingest import Stage

# Every stage follows `parse`. These also follow another, in a document that has it.
_FOLLOWS: dict[Stage, Stage] = {"mindmap": "concepts", "index": "facts", "embed": "facts"}


def working_on(stage: Stage) -> list[Consumer]:
    return [each for each in CONSUMERS if each.stage == stage]


def leading_to_the_end_of(stage: Stage) -> list[Consumer]:
    """Give those that may hold the event which is to carry a stage on, or to report on it."""
    stages = ("parse", stage, _FOLLOWS.get(stage, stage))
    reporting = [each for each in CONSUMERS if each.service == "ingest" and not each.stage]
    return [*(each for each in CONSUMERS if each.stage in stages), *reporting]
