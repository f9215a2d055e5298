"""What ingest keeps of the model's work. These are stored formats."""

from buddy_shared.contracts.base import Model
from buddy_shared.text.language import Language

PREFIX = "mindmap/"
DRAFT, FINAL = f"{PREFIX}draft", f"{PREFIX}final"


class Written(Model):
    """An outline as the model wrote it, for the request `attempt`.

    `round` counts the drafts of a document, and a final outline has the round of its draft.
    `fault` tells why no map came of a draft, which is then not used again.
    """

    format: int = 1
    round: int
    attempt: str
    language: Language
    outline: str
    warnings: list[str] = []
    fault: str | None = None
