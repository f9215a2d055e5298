"""Chooses the few sentences that answer a question, or none."""

from collections.abc import Sequence

from buddy_chat.answers.sentences import Sentence
from buddy_shared.contracts.refs import Citation
from buddy_shared.text.chinese import has_han
from buddy_shared.text.keywords import keywords

MAX_SENTENCES = 4

# A sentence's fit is its cosine with the question plus this much of its coverage: the nearer it
# is in meaning, the fewer of the question's words it needs.
COVERAGE_WEIGHT = 0.4
ENOUGH_FIT = 0.7
# With no embedding model, words are all there is to go by.
ENOUGH_COVERAGE = 0.65
# Chinese has no stems to bring two wordings together.
ENOUGH_CHINESE_COVERAGE = 0.55

PASSAGE_WEIGHT = 0.2
FRAGMENT_COST = 0.05
TASK_COST = 0.2
# A further sentence has to be nearly as good as the first, and to say something else.
NEARLY = 0.88
SAME_WORDS = 0.8


def choose(sentences: Sequence[Sentence], similarities: Sequence[float]) -> list[Citation]:
    """Give sentences by passage, the best passage first, and in reading order within each."""
    if similarities:
        pairs = zip(sentences, similarities, strict=True)
        fits = [(each, cosine + COVERAGE_WEIGHT * each.coverage) for each, cosine in pairs]
        fits = [(each, fit) for each, fit in fits if fit >= ENOUGH_FIT]
    else:
        fits = [(each, each.coverage) for each in sentences if each.coverage >= _enough(each)]
    ranked = sorted(((_score(each, fit), each) for each, fit in fits), key=lambda pair: -pair[0])

    chosen: dict[Citation, Sentence] = {}
    for score, sentence in ranked:
        if score < NEARLY * ranked[0][0]:
            break
        if any(_repeats(sentence.text, other.text) for other in chosen.values()):
            continue
        # A book often names a subject in one sentence, and gives the how or why in the next.
        group = (sentence.antecedent, sentence, None if chosen else sentence.sequel)
        more = chosen | {each.citation: each for each in group if each}
        if len(more) <= MAX_SENTENCES:
            chosen = more

    passages = [each.hit for each in chosen.values()]
    in_order = sorted(chosen.values(), key=lambda each: (passages.index(each.hit), each.index))
    return [each.citation for each in in_order]


def _enough(sentence: Sentence) -> float:
    return ENOUGH_CHINESE_COVERAGE if has_han(sentence.text) else ENOUGH_COVERAGE


def _score(sentence: Sentence, fit: float) -> float:
    cost = FRAGMENT_COST * (not sentence.is_whole) + TASK_COST * sentence.sets_a_task
    return fit + PASSAGE_WEIGHT * sentence.hit.score - cost


def _repeats(text: str, other: str) -> bool:
    ours, theirs = set(keywords(text)), set(keywords(other))
    return len(ours & theirs) >= SAME_WORDS * max(len(ours), len(theirs))
