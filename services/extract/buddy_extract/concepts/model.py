"""The learnt weights that turn features into probabilities."""

from collections.abc import Mapping
from functools import cache
from math import exp
from pathlib import Path

from pydantic import BaseModel, FiniteFloat, ValidationError

from buddy_shared.errors import SetupError
from buddy_shared.settings_files import read_settings_file

SHIPPED = Path(__file__).with_name("weights.json")


class Logistic(BaseModel, frozen=True):
    """A logistic regression over named features."""

    bias: FiniteFloat
    weights: dict[str, FiniteFloat]

    def probability(self, features: Mapping[str, float]) -> float:
        odds = self.bias + sum(weight * features[name] for name, weight in self.weights.items())
        return 1 / (1 + exp(-odds))


class Weights(BaseModel, frozen=True):
    """`term` tells terms from other phrases; `page` tells whether a page is about a term."""

    term: Logistic
    page: Logistic


@cache
def load_weights(path: Path = SHIPPED) -> Weights:
    """Read what `benchmarks/training/train_concepts.py` wrote."""
    try:
        found = Weights.model_validate_json(read_settings_file(path))
    except OSError as error:
        raise SetupError(f"BUDDY_CONCEPT_WEIGHTS: cannot read {path}: {error.strerror}.") from error
    except ValidationError as error:
        fault = error.errors()[0]
        reason = ": ".join(filter(None, [".".join(map(str, fault["loc"])), fault["msg"]]))
        raise SetupError(f"BUDDY_CONCEPT_WEIGHTS: in {path}, {reason}.") from error
    known = found if path == SHIPPED else load_weights(SHIPPED)
    for own, shipped in ((found.term, known.term), (found.page, known.page)):
        if unknown := sorted(own.weights.keys() - shipped.weights.keys()):
            raise SetupError(
                f"BUDDY_CONCEPT_WEIGHTS: in {path}, {unknown[0]!r} is no feature. "
                f"{SHIPPED} has every name."
            )
    return found
