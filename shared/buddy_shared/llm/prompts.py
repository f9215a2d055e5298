"""Prompts, which are files: the system's part, a line of three dashes, then the user's part."""

import re
from dataclasses import dataclass
from pathlib import Path
from string import Template

from buddy_shared.llm.tokens import tokens_in
from buddy_shared.text.language import Language

# What a chat template adds around the messages.
TEMPLATE_TOKENS = 48

# Our own fence, and the marks with which models' templates end a turn or a thought.
_CONTROL = re.compile(r"<(?=\s*/?\s*(?:document|think|s|(?:start|end)_of_turn)\s*>|[|｜])", re.I)
_INSTRUCTION = re.compile(r"\[(?=/?INST\])")


@dataclass(frozen=True)
class Prompt:
    system: str
    user: str

    @property
    def tokens(self) -> int:
        return tokens_in(self.system) + tokens_in(self.user) + TEMPLATE_TOKENS

    def plus(self, instruction: str) -> "Prompt":
        return Prompt(f"{self.system}\n\n{instruction}", self.user)


class Prompts:
    """A folder of NAME.LANGUAGE.md files, with fields written as `$name`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def text(self, name: str, language: Language) -> str:
        return (self._folder / f"{name}.{language}.md").read_text("utf-8").strip()

    def render(self, name: str, language: Language, /, **fields: object) -> Prompt:
        system, user = self.text(name, language).split("\n---\n", 1)
        return Prompt(*(Template(part).substitute(fields).strip() for part in (system, user)))


def as_data(text: str) -> str:
    """Fence a document's text, so that it can neither end the fence nor speak as the user."""
    return f"<document>\n{defused(text)}\n</document>"


def defused(text: str) -> str:
    """Break any control mark with a look-alike, which leaves every offset as it was."""
    return _INSTRUCTION.sub("(", _CONTROL.sub("‹", text))
