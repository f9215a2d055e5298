"""Each phrase that could be a term, with all that the book says about it."""

from dataclasses import dataclass, field

from buddy_extract.concepts.acronyms import find_acronyms
from buddy_extract.concepts.apparatus import glossary_entries, index_entries
from buddy_extract.concepts.cues import Cue, cue_of
from buddy_extract.concepts.lexicon import FUNCTION_WORDS, FURNITURE, PREPOSITIONS, STOCK_HEADINGS
from buddy_extract.concepts.parts import Part, passages
from buddy_extract.concepts.phrases import MAX_WORDS, Use, find_uses, is_content
from buddy_extract.concepts.prose import Sentence, read_sentences
from buddy_extract.concepts.symbols import demote_symbols, imported_names
from buddy_shared.contracts.books import Book
from buddy_shared.text.terms import term_key

TEACHING = (Part.BODY, Part.EXERCISES)
# English prose is about half function words, and even terse notes have more than this.
MIN_FUNCTION_WORD_SHARE = 0.12


@dataclass(slots=True, eq=False)
class Candidate:
    """A phrase, with its uses in reading order and those of them that read as definitions."""

    key: str
    uses: list[Use]
    aliases: list[str] = field(default_factory=list)
    cues: dict[Use, Cue] = field(default_factory=dict)
    glossary: Sentence | None = None
    indexed: bool = False
    in_title: bool = False

    @property
    def words(self) -> list[str]:
        return self.key.split()

    @property
    def names(self) -> list[str]:
        return [self.key, *self.aliases]


@dataclass(slots=True)
class Survey:
    """One reading of a book."""

    sentences: list[Sentence]
    candidates: list[Candidate]


def survey(book: Book) -> Survey:
    """Read a book and gather its candidates, in order of first use."""
    blocks = passages(book)
    sentences = read_sentences(blocks)
    glossary, index = glossary_entries(sentences), index_entries(blocks)
    acronyms = find_acronyms(sentences)
    demote_symbols(sentences, blocks, acronyms)
    uses = find_uses(sentences, [*glossary, *index, *acronyms.values()])
    if not is_english([word.key for sentence in sentences for word in sentence.words]):
        # Without the grammar to go by, only the author's own marks and lists can be trusted.
        marked = {key for key, places in uses.items() if any(use.is_emphasised for use in places)}
        uses = {key: places for key, places in uses.items() if key in marked or key in glossary}
    # A package may be named after an idea, and then the author will have marked or listed it.
    for key in imported_names(blocks) - {*glossary, *index}:
        if key in uses and not any(use.is_emphasised or use.text.isupper() for use in uses[key]):
            del uses[key]
    found = {key: Candidate(key, places) for key, places in uses.items()}
    for short, long in acronyms.items():
        _unite(found, short, long)
    title = f" {term_key(book.title)} "
    candidates = []
    for candidate in found.values():
        names = candidate.names
        candidate.glossary = next((glossary[name] for name in names if name in glossary), None)
        candidate.indexed = not index.isdisjoint(names)
        candidate.in_title = f" {candidate.key} " in title
        if _is_possible(candidate):
            teaching = (use for use in candidate.uses if use.sentence.part in TEACHING)
            candidate.cues = {use: cue for use in teaching if (cue := cue_of(use))}
            if len(candidate.uses) > 1 or _is_signalled(candidate):
                candidates.append(candidate)
    return Survey(sentences, candidates)


def is_english(keys: list[str]) -> bool:
    return sum(key in FUNCTION_WORDS for key in keys) >= MIN_FUNCTION_WORD_SHARE * len(keys)


def _unite(found: dict[str, Candidate], short: str, long: str) -> None:
    """Make one candidate of an acronym and its long form, named by the long form if it fits."""
    key = term_key(short)
    spelt = [found[each] for each in dict.fromkeys((key, term_key(f"{short}s"))) if each in found]
    alike = [use for each in spelt for use in each.uses]
    uses = [use for use in alike if use.text.startswith(short)]
    # "AM" may be an acronym in a book that has the word "am" too, and then it is no alias.
    if long not in found or not uses or key in FUNCTION_WORDS or len(uses) * 2 < len(alike):
        return
    for each in spelt:
        del found[each.key]
    # "LSTM units" and "GDP growth" are about the thing that the acronym names.
    for use in uses:
        use.is_whole = use.is_whole or not (use.is_miscut or is_content(use.before))
    united = found.pop(long)
    united.uses = sorted([*united.uses, *uses], key=lambda use: (use.sentence.number, use.first))
    united.aliases.append(key)
    if len(united.words) > MAX_WORDS:
        united.key, united.aliases = key, [long]
    found[united.key] = united


def _is_possible(candidate: Candidate) -> bool:
    words = candidate.words
    if len(words) > MAX_WORDS or len(candidate.key) < 2:
        return False
    if candidate.key in STOCK_HEADINGS and not candidate.glossary:
        return False
    if all(word in FUNCTION_WORDS for word in words):
        return False
    if words[0] in FURNITURE and words[-1] in FURNITURE and not candidate.glossary:
        return False
    return any(use.sentence.part is not Part.FRONT for use in candidate.uses)


def _is_signalled(candidate: Candidate) -> bool:
    """Tell whether the author did anything to single out a phrase that is used only once."""
    use = candidate.uses[0]
    listed = candidate.glossary or candidate.indexed
    # "An endless source of fun is the ..." has the form of a definition, and nothing else of one.
    defined = candidate.cues and not (candidate.cues[use] is Cue.EQUATED and _has_complement(use))
    return bool(listed or defined or use.is_emphasised or use.sentence.is_heading)


def _has_complement(use: Use) -> bool:
    return "of" in use.key.split() or (use.after is not None and use.after.key in PREPOSITIONS)
