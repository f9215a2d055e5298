"""The commands in a block, and the output that it shows for each."""

import re
import shlex
from dataclasses import dataclass, field

ANYTHING = "…"


@dataclass
class Step:
    command: str
    shown: list[str] = field(default_factory=list)

    @property
    def words(self):
        return shlex.split(self.command, comments=True)

    @property
    def unfinished(self):
        """A quote is still open, or the line ends in a backslash."""
        try:
            return not self.words
        except ValueError:
            return True

    def missing_from(self, output):
        """Give the first line shown that was not printed, whole and in its turn."""
        printed = (line.rstrip() for line in output.splitlines())
        for line in self.shown:
            pattern = ".*".join(map(re.escape, line.split(ANYTHING)))
            if not any(re.fullmatch(pattern, each) for each in printed):
                return line
        return None


def steps(block):
    found = []
    for line in filter(None, block.text.splitlines()):
        if found and found[-1].unfinished:
            found[-1].command += f"\n{line}"
        elif block.language == "sh" or line.startswith("$ "):
            found.append(Step(line.removeprefix("$ ")))
        else:
            found[-1].shown.append(line)
    return found
