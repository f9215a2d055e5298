"""The learnt weights that turn features into probabilities."""

from collections.abc import Mapping
from functools import cache
from math import exp
from pathlib import Path

from pydantic import BaseModel

SHIPPED = Path(__file__).with_name("weights.json")


class Logistic(BaseModel, frozen=True):
    """A logistic regression over named features."""

    bias: float
    weights: dict[str, float]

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
    return Weights.model_validate_json(path.read_bytes())
