"""Walks from what a question asks for, through people and what they are tied to, to memories."""

from collections import defaultdict
from math import log

from buddy_shared.contracts.memory import KnownFact
from buddy_shared.text.keywords import keywords

MOST_MEMORIES = 500
# What a memory gains when the question asks for its kind of thing, such as "hobbies"; when it
# names one of its nodes; and when it names a node that its speaker mentioned together with one.
OF_THE_KIND, NAMED, BESIDE = 1.0, 1.0, 0.4

_ASKING_WORDS = {
    "Activity": "activity hobby sport pastime interest fun exercise",
    "Location": "place country city state town location travel visit trip",
    "Skill": "skill learn instrument language",
    "Goal": "goal plan dream aim ambition",
    "Emotion": "feel emotion mood",
    "Event": "event attend participate",
    "Financial": "income earn spend buy bought purchase",
    "Person": "friend family people relative",
}
_KINDS = {stem: kind for kind, words in _ASKING_WORDS.items() for stem in keywords(words)}

Node = tuple[str, str]


class Paths:
    def __init__(self, facts: list[KnownFact]) -> None:
        self._facts: defaultdict[Node, list[KnownFact]] = defaultdict(list)
        self._nodes: defaultdict[str, set[Node]] = defaultdict(set)
        self._named: defaultdict[str, set[Node]] = defaultdict(set)
        for fact in facts:
            for tie in fact.ties:
                node: Node = (tie.kind, tie.name)
                self._facts[node].append(fact)
                self._nodes[fact.ref.memory_id].add(node)
        for node in self._facts:
            for stem in keywords(node[1]):
                self._named[stem].add(node)

    def memories(self, query: str, people: list[str]) -> dict[str, float]:
        stems = set(keywords(query)) - set(keywords(" ".join(people)))
        kinds = {_KINDS[stem] for stem in stems if stem in _KINDS}
        kinds |= {"Location"} if "where" in query.lower().split() else set()
        pull: defaultdict[Node, float] = defaultdict(float)
        for node in {node for stem in stems for node in self._named.get(stem, ())}:
            name = set(keywords(node[1]))
            pull[node] += NAMED * len(name & stems) / len(name)
        for node, strength in list(pull.items()):
            others = {
                each for fact in self._facts[node] for each in self._nodes[fact.ref.memory_id]
            }
            for other in others - {node}:
                pull[other] = max(pull[other], BESIDE * strength / (1 + log(len(others))))
        for node in self._facts if kinds else ():
            pull[node] += OF_THE_KIND * (node[0] in kinds)

        found: defaultdict[str, float] = defaultdict(float)
        for node, strength in pull.items():
            facts = [fact for fact in self._facts[node] if not people or fact.speaker in people]
            for fact in facts if strength else ():
                # A node that is spoken of everywhere tells little about each place.
                share = strength / (1 + log(len(facts)))
                found[fact.ref.memory_id] = max(found[fact.ref.memory_id], share)
        return dict(sorted(found.items(), key=lambda each: (-each[1], each[0]))[:MOST_MEMORIES])
