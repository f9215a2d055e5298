"""Where something came from."""

from typing import Literal, Self

from buddy_shared.contracts.base import Model
from buddy_shared.contracts.books import Kind


def cited(page: int, label: str) -> str:
    """Name a page as a reader would, or by its place if its label is not known."""
    return f"p. {label}" if label else f"page {page} of the file"


class Ref(Model):
    """A page of a document. `page` is physical, from 1, and `label` is what is printed on it."""

    type: Literal["pdf", "text"]
    document_id: str
    title: str
    page: int
    label: str

    @classmethod
    def to(cls, document_id: str, kind: Kind, title: str, page: int, label: str) -> Self:
        return cls(
            type="pdf" if kind == "pdf" else "text",
            document_id=document_id,
            title=title,
            page=page,
            label=label,
        )

    @property
    def place(self) -> str:
        return cited(self.page, self.label)

    def place_from(self, document_id: str) -> str:
        """The page as cited to a reader of some document, which may not be this one."""
        return self.place if self.document_id == document_id else f"{self.place} of {self.title}"


class Citation(Model):
    """`quote` stands, letter for letter, in the text of the page."""

    ref: Ref
    quote: str
