"""Facts as nodes and edges."""

from collections import defaultdict
from itertools import combinations

from buddy_shared.contracts.memory import KnownFact, LifeEdge, LifeGraph, LifeNode
from buddy_shared.contracts.records import NodeKind
from buddy_shared.text.terms import words

OWNER_NAME = "You"


def node(kind: NodeKind, name: str) -> LifeNode:
    return LifeNode(id=f"{kind}:{'-'.join(words(name))}", kind=kind, name=name)


def draw(facts: list[KnownFact]) -> LifeGraph:
    """Take the facts oldest first."""
    by_id = {fact.id: fact for fact in facts}
    links: defaultdict[tuple[LifeNode, LifeNode, str], list[KnownFact]] = defaultdict(list)
    together: defaultdict[str, dict[LifeNode, KnownFact]] = defaultdict(dict)
    nodes: dict[str, LifeNode] = {}

    def known(each: LifeNode) -> LifeNode:
        return nodes.setdefault(each.id, each)

    for fact in facts:
        for tie in () if fact.ends else fact.ties:
            person = known(node("Person", fact.speaker or OWNER_NAME))
            target = known(node(tie.kind, tie.name))
            links[person, target, tie.relation].append(fact)
            together[fact.ref.memory_id][target] = fact
        successor = by_id.get(fact.replaced_by or "")
        if successor and fact.attribute and successor.attribute == fact.attribute:
            links[known(_value(fact)), known(_value(successor)), "UPDATED_TO"].append(successor)
    for named in together.values():
        for one, other in combinations(sorted(named, key=lambda each: each.id), 2):
            links[one, other, "CO_OCCURS_WITH"].append(named[other])
    edges = [
        LifeEdge.model_validate(
            {
                "source": source.id,
                "target": target.id,
                "type": relation,
                "ts": saying[0].valid_from,
                "valid_to": saying[-1].valid_to,
                "facts": list(dict.fromkeys(fact.id for fact in saying)),
            }
        )
        for (source, target, relation), saying in links.items()
    ]
    return LifeGraph(nodes=list(nodes.values()), edges=edges)


def _value(fact: KnownFact) -> LifeNode:
    if home := next(
        (tie for tie in fact.ties if tie.relation == "LIVES_IN" and not fact.ends), None
    ):
        return node("Location", home.name)
    value = "none" if fact.ends else fact.value or fact.text
    return node("Financial" if fact.category == "money" else "Event", f"{fact.attribute}: {value}")
