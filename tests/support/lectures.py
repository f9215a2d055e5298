"""Caption files, written from sentences."""

from itertools import cycle, islice

# Each subject comes with three things that are said of it.
SUBJECTS = {
    "glacier": ("crevasse", "moraine", "snowfall"),
    "volcano": ("magma", "crater", "eruption"),
    "river": ("meander", "delta", "sediment"),
    "desert": ("dune", "oasis", "drought"),
    "reef": ("coral", "lagoon", "plankton"),
    "cave": ("limestone", "stalactite", "sinkhole"),
}
_PATTERNS = (
    "so a {0} is shaped by the {1} over many years",
    "you can see the {1} of a {0} from far away",
    "this is why we measure the {1} in each {0}",
)


def stamp(seconds, mark=","):
    minutes, rest = divmod(round(seconds * 1000), 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{rest // 1000:02}{mark}{rest % 1000:03}"


def srt(lines, seconds=3):
    return "".join(
        f"{n + 1}\n{stamp(n * seconds)} --> {stamp((n + 1) * seconds)}\n{line}\n\n"
        for n, line in enumerate(lines)
    )


def spoken_words(sentences_each=36):
    """A lecture that takes the subjects in turn, with no capitals or stops."""
    return [
        word
        for subject, parts in SUBJECTS.items()
        for at, pattern in enumerate(islice(cycle(_PATTERNS), sentences_each))
        for word in pattern.format(subject, parts[at // 3 % 3]).split()
    ]


def automatic_captions(words):
    """Seven words to a cue, wherever the sentences end."""
    return srt(" ".join(words[at : at + 7]) for at in range(0, len(words), 7))
