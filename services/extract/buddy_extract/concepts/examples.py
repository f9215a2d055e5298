"""A sentence that shows a concept in use, or gives an instance of it."""

import re
from collections.abc import Iterator

from buddy_extract.concepts.phrases import Use
from buddy_extract.concepts.prose import Sentence
from buddy_extract.concepts.quotable import Quotable
from buddy_extract.concepts.selection import Concept
from buddy_shared.contracts.concepts import Quote

# How surely each sign makes a sentence an example of the concept.
NAMES_INSTANCE = 1.0  # "... is an example of a T"; "For example, the T of ... is 4.2"
LISTS_INSTANCES = 0.8  # "Ts such as ..."
FOLLOWS_DEFINITION = 0.9  # "For example, ..." just after it
ANNOUNCED = 0.7  # "For example, ... T ...", with a number or code, or "... is a T"
GIVES_VALUE = 0.6  # "The T of ... is 4.2"
IS_CONCRETE = 0.5  # ... T ..., with numbers, in the section that teaches it
MIN_NUMBERS = 2
# Far from its introduction, a concept is only a bystander in an example of something else.
COST_A_PAGE = 0.1
MAX_DISTANCE_COST = 0.5
MIN_MERIT = 0.4

_FOR_EXAMPLE = re.compile(r"\b(?:for (?:example|instance)|as an example)\b", re.I)
_OPENS_WITH_EXAMPLE = re.compile(r"(?:For (?:example|instance)|As an example), (?!if you)")
_INSTANCE_BEFORE = re.compile(r"\b(?:examples?|instances) of (?:an? |the )?$", re.I)
_INSTANCE_AFTER = re.compile(r",? (?:such as|like|for example,|e\.g\.) ")
_CLASSIFIES = re.compile(r"\b(?:is an?|are) $")
_QUANTITY = re.compile(r"(?<![\w.])\d+(?:[.,]\d+)*(?![\w.]\w|\))")
_NOT_YET = re.compile(r"\b(?:(?:I|[Ww]e) will|is called|are called|imagine|suppose)\b")
_YEAR = re.compile(r"(?:1[6-9]|20)\d\d")
_VALUE_AFTER = re.compile(
    r"(?: (?:of|for|in|between) [^,;]{1,50}?)? (?:is|was|of|are|were|equals)"
    r" (?:about |only |roughly |near |less than |more than )?[-−$]?\d"
)


def find_example(concept: Concept, quotable: Quotable) -> Quote | None:
    """Give the surest example, or None: a sentence that merely mentions a concept is not one."""
    introduction = concept.introduction
    taken = (introduction.definition, introduction.use.sentence)
    found = sorted(_examples(concept, quotable.sentences), key=lambda pair: -pair[0])
    fit = (each for merit, each in found if merit >= MIN_MERIT and each not in taken)
    return next((each.quote() for each in fit if each in quotable), None)


def _examples(concept: Concept, sentences: list[Sentence]) -> Iterator[tuple[float, Sentence]]:
    introduced = concept.introduction.use.sentence
    if concept.introduction.use in concept.candidate.cues:
        for following in sentences[introduced.number + 1 : introduced.number + 2]:
            same_section = following.passage.section == introduced.passage.section
            if same_section and _OPENS_WITH_EXAMPLE.match(following.text):
                yield FOLLOWS_DEFINITION, following
    for use in concept.uses:
        pages = use.sentence.page - introduced.page
        if not use.is_whole or use.sentence.number < introduced.number:
            continue
        if (merit := _merit(use)) and not _is_passing(use):
            yield merit - min(COST_A_PAGE * pages, MAX_DISTANCE_COST), use.sentence
        same_section = use.sentence.passage.section == introduced.passage.section
        if (
            concept.is_taught
            and same_section
            and _is_concrete(use.sentence)
            and not _is_passing(use)
        ):
            yield IS_CONCRETE - COST_A_PAGE * pages, use.sentence


def _is_passing(use: Use) -> bool:
    """Tell whether a sentence announces an example to come, or is busy naming something else."""
    return _NOT_YET.search(use.sentence.text) is not None


def _is_concrete(sentence: Sentence) -> bool:
    """Tell whether a sentence works with numbers other than years."""
    numbers = _QUANTITY.findall(sentence.text)
    return sum(not _YEAR.fullmatch(each) for each in numbers) >= MIN_NUMBERS


def _merit(use: Use) -> float:
    text = use.sentence.text
    # In "layers of rock such as slate" the instance may be of either noun.
    is_head = use.before is None or use.before.key != "of"
    if _INSTANCE_BEFORE.search(text, max(0, use.start - 20), use.start):
        return NAMES_INSTANCE
    if is_head and use.text.endswith("s") and _INSTANCE_AFTER.match(text, use.end):
        return LISTS_INSTANCES
    valued = _VALUE_AFTER.match(text, use.end) is not None
    if _FOR_EXAMPLE.search(text):
        if valued:
            return NAMES_INSTANCE
        has_code = any(word.style == "code" for word in use.sentence.words)
        classifies = _CLASSIFIES.search(text, max(0, use.start - 10), use.start)
        return ANNOUNCED * bool(has_code or classifies or _QUANTITY.search(text))
    # "If you ..., the T is 0" gives a rule.
    return GIVES_VALUE * (valued and not text.startswith("If "))
