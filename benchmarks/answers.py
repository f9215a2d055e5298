"""How often `/api/chat` answers rightly with no LLM, and how often it rightly declines.

python -m benchmarks.answers DATA
"""

import csv
import re
from collections import Counter
from functools import partial

from benchmarks.harness import INDEXED_BOOKS, LABELS, arguments, gold, open_book, running
from buddy_shared.text.terms import words


def cases(data, book):
    """Yield a kind of question, the question, and the test of its answer."""
    labels = gold(data, book)
    for term, meaning in labels["glossary"].items():
        yield (
            "definition",
            f"What is {term}?",
            partial(defines, labels["index"].get(term, []), meaning),
        )
    with (LABELS / "questions.tsv").open(encoding="utf-8", newline="") as file:
        for name, question, pattern in csv.reader(file, delimiter="\t"):
            if name == book:
                yield "how and why", question, lambda a, p=pattern: re.search(p, a["answer"], re.I)
            elif name == "*":
                yield "off topic", question, lambda answer: answer["abstained"]


def defines(pages, meaning, answer):
    """The first quote is on a page that the index gives for the term, or is its glossary entry."""
    return any(
        first["ref"]["page"] in pages
        or words(meaning)[:6] == words(first["quote"].partition(":")[2])[:6]
        for first in answer["citations"][:1]
    )


def main():
    options = arguments(__doc__)
    with running(options) as buddy:
        for book in INDEXED_BOOKS:
            open_book(buddy, options.data, book)
            asked, right = Counter(), Counter()
            for kind, question, check in cases(options.data, book):
                answer = buddy.ask(question)
                asked[kind] += 1
                right[kind] += (passed := bool(check(answer)))
                if options.verbose:
                    print("right" if passed else "WRONG", kind, question, repr(answer["answer"]))
            print(book, *(f"{kind}: {right[kind]}/{asked[kind]}" for kind in asked), sep="; ")


if __name__ == "__main__":
    main()
