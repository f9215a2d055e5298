"""How much each page is about each of its concepts."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from buddy_extract.concepts.candidates import Candidate
from buddy_extract.concepts.introductions import Introduction
from buddy_extract.concepts.model import Logistic
from buddy_extract.concepts.parts import Part
from buddy_extract.concepts.phrases import Use
from buddy_extract.concepts.profiles import Features, scaled
from buddy_extract.concepts.selection import Concept
from buddy_extract.concepts.usage import true_uses
from buddy_shared.contracts.concepts import Mention

# A weight is termhood times this power of the chance that the page is about the term. Under 1, a
# sure term that the page only uses still ranks above a doubtful phrase that the page dwells on.
TOPIC_POWER = 0.5
# Weights are rounded to this, so that they are the same on every machine and never 0.
MIN_WEIGHT = 0.0001


def weigh_mentions(concepts: list[Concept], model: Logistic) -> list[Mention]:
    """List each page's concepts, the weightiest first."""
    mentions = []
    for concept in concepts:
        uses = Counter(
            use.sentence.page
            for use in concept.uses
            if use.sentence.passage.block.kind != "caption"
        )
        for page, features in page_features(concept.candidate, concept.introduction):
            weight = concept.termhood * model.probability(features) ** TOPIC_POWER
            weight = max(MIN_WEIGHT, round(weight, 4))
            mentions.append(Mention(key=concept.key, page=page, weight=weight, uses=uses[page]))
    return sorted(mentions, key=lambda mention: (mention.page, -mention.weight, mention.key))


def page_features(
    candidate: Candidate, introduction: Introduction
) -> Iterator[tuple[int, Features]]:
    """Describe a phrase's presence on each page that uses it."""
    meant = true_uses(candidate, introduction)
    pages = {page: list(uses) for page, uses in groupby(meant, lambda use: use.sentence.page)}
    introduced = introduction.use.sentence.page
    titled = {use.sentence.passage.section for use in candidate.uses if _is_title(use)}
    for page, uses in pages.items():
        whole = sum(use.is_whole for use in uses)
        nearby = len(pages.get(page - 1, ())) + len(pages.get(page + 1, ()))
        glossary = candidate.glossary
        yield (
            page,
            {
                "uses_here": scaled(len(uses)),
                "whole_here": scaled(whole),
                "never_whole": whole == 0,
                "share_here": len(uses) / len(meant),
                "uses_nearby": scaled(nearby),
                "returns": page - 1 not in pages and page - 2 not in pages,
                "introduced_here": page == introduced,
                "before_introduction": page < introduced,
                "emphasised_here": any(use.is_emphasised for use in uses),
                "defined_here": any(use in candidate.cues for use in uses),
                "glossed_here": glossary is not None and glossary.page == page,
                "heading_here": any(map(_is_title, uses)),
                "in_its_section": any(use.sentence.passage.section in titled for use in uses),
                "only_in_glossary": all(use.sentence.part is Part.GLOSSARY for use in uses),
                "spread": scaled(len(pages)),
                "one_word": len(candidate.words) == 1,
            },
        )


def _is_title(use: Use) -> bool:
    return use.sentence.is_heading and use.is_whole
