"""The same concept in the space's other documents."""

from collections import defaultdict
from dataclasses import dataclass

from buddy_graph.names import Names
from buddy_graph.senses import same_sense
from buddy_graph.store.port import GraphStore
from buddy_shared.contracts.concepts import ConceptMap
from buddy_shared.contracts.graph import Outline, concept_id
from buddy_shared.contracts.refs import Citation


@dataclass(frozen=True)
class Twin:
    id: str
    definition: Citation | None


async def find_twins(
    store: GraphStore, space: str, document_id: str, concept_map: ConceptMap
) -> dict[str, list[Twin]]:
    """Map each key to the concepts elsewhere that share both a name and a sense with it."""
    terms = {term.key: term for term in concept_map.terms}
    names = Names(terms.values())
    every_name = {name for term in terms.values() for name in (term.key, *term.aliases)}
    outlines: dict[str, Outline | None] = {}
    twins: defaultdict[str, list[Twin]] = defaultdict(list)
    for other_id, other in await store.terms_named(space, every_name, outside=document_id):
        for key in {names.key_of(name) for name in (other.key, *other.aliases)}:
            if key is None or not same_sense(terms[key], other):
                continue
            if other_id not in outlines:
                outlines[other_id] = await store.outline(space, other_id)
            outline, quote, definition = outlines[other_id], other.definition, None
            if outline and quote and quote.page <= len(outline.labels):
                definition = Citation(ref=outline.ref(other_id, quote.page), quote=quote.text)
            twins[key].append(Twin(concept_id(other_id, other.key), definition))
    return twins
