"""Books and concept maps made directly, for the services that only read them."""

from buddy_shared.contracts.books import Block, Book, Page, Section
from buddy_shared.contracts.concepts import ConceptMap, Link, Mention, Quote, Term
from buddy_shared.contracts.events import DocumentEvent
from buddy_shared.text.terms import term_key


def origin(generation=1, document_id="doc", space="me"):
    return DocumentEvent(space=space, document_id=document_id, generation=generation)


def book_of(*pages, title="A Book"):
    """Take each page as paragraphs a blank line apart; one that starts with "# " is a heading."""
    made, sections = [], []
    for number, source in enumerate(pages, 1):
        text, blocks = "", []
        for paragraph in filter(None, source.split("\n\n")):
            text += "\n\n" if text else ""
            start, heading = len(text), paragraph.startswith("# ")
            text += paragraph.removeprefix("# ")
            blocks.append(Block(kind="heading" if heading else "prose", start=start, end=len(text)))
            if heading:
                sections.append(Section(title=text[start:], level=1, page=number, offset=start))
        made.append(Page(number=number, label=str(number), text=text, blocks=blocks))
    return Book(title=title, kind="pdf", pages=made, sections=sections)


def map_of(introduced, needs=(), on_pages=None, aliases=None):
    """Take {name: page}, pairs of a name and its prerequisite, and {page: names, best first}."""
    ranked = {
        page: [n for n, at in introduced.items() if at == page] for page in introduced.values()
    }
    return ConceptMap(
        terms=[
            Term(
                key=term_key(name),
                name=name,
                aliases=(aliases or {}).get(name, []),
                page=page,
                definition=Quote(text=f"This defines {name}.", page=page),
                confidence=0.5,
            )
            for name, page in introduced.items()
        ],
        mentions=[
            Mention(key=term_key(name), page=page, weight=1 - rank / 20)
            for page, names in (ranked | (on_pages or {})).items()
            for rank, name in enumerate(names)
        ],
        links=[
            Link(
                source=term_key(name),
                target=term_key(needed),
                type="depends_on",
                confidence=0.5,
                evidence=Quote(text=f"{name} needs {needed}.", page=introduced[name]),
            )
            for name, needed in needs
        ],
    )
