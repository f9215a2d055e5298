"""A value given to an attribute."""

from dataclasses import dataclass

from buddy_shared.contracts.records import Category


@dataclass(frozen=True)
class Setting:
    """With `ends`, `value` is the one that ended, if the words say."""

    attribute: str
    value: str
    category: Category
    ends: bool = False
