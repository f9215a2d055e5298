"""Keep what a sender wrote, without the mail that they quoted or their signature."""

import re
from collections.abc import Mapping

from lxml import etree

_OPENER = re.compile("(?:On|Am|Le|El|Il|Op|Em|Den|W dniu) ")
# "On Monday, Ann <ann@example.com> wrote:", which is often wrapped onto a second line.
_ATTRIBUTION = re.compile(
    rf"{_OPENER.pattern}(?=.*[\d@]).*\b"
    r"(?:wrote|schrieb|a écrit|escribió|ha scritto|schreef|escreveu|skrev|napisał)\b.*:"
    r"|.*<\S+@\S+> ?(?:wrote|writes|写道)[:：]"
)
_LONGEST_ATTRIBUTION = 300
_END = re.compile(
    r"--|-{2,} ?(?:original|forwarded|ursprüngliche|weitergeleitete|message|mensaje|messaggio"
    r"|oorspronkelijk|doorgestuurd|mensagem)[\w '’]{0,30}-{2,}|begin forwarded message:"
    r"|sent from my (?:\w+ ?){0,2}(?:i?phone|ipad|android|device|smartphone|galaxy)\.?"
    r"|get outlook for \w+|von meinem \w+ gesendet|envoyé de mon \w+|enviado desde mi \w+",
    re.IGNORECASE,
)
# Outlook quotes with no marks, below a copy of the headers.
_COPIED_HEADERS = re.compile(
    r"\*?(?:From|Von|De|Da|Van|Från|Od) ?:.*\n\*?(?:Sent|Date|To|Subject|Gesendet|Datum|Envoyé"
    r"|Enviad[oa](?: el| em)?|Fecha|Inviato|Data|Verzonden|Skickat) ?:"
)
_UNSEEN = frozenset({"title", "style", "script", "blockquote"})
_BREAKS = frozenset({"br", "p", "div", "tr", "li", "hr", "h1", "h2", "h3", "h4", "h5", "h6"})
_QUOTING = re.compile("gmail_quote|gmail_signature|yahoo_quoted|moz-cite-prefix|moz-signature")


def own_words(text: str) -> str:
    """Answers between quoted lines are kept."""
    lines = [" ".join(line.split()) for line in text.splitlines()]
    kept = []
    at = 0
    while at < len(lines):
        if _END.fullmatch(lines[at][:_LONGEST_ATTRIBUTION]) or _COPIED_HEADERS.match(
            "\n".join(lines[at : at + 2])
        ):
            break
        if length := _attribution(lines[at : at + 2]):
            at += length
            following = next((lines[each] for each in range(at, len(lines)) if lines[each]), "")
            # With no marks to show where the quotation ends, all the rest is quoted.
            if not following.startswith(">"):
                break
            continue
        if not lines[at].startswith(">"):
            kept.append(lines[at])
        at += 1
    return re.sub(r"\n{3,}", "\n\n", "\n".join(kept)).strip().rstrip("_").rstrip()


def _attribution(lines: list[str]) -> int:
    """Give the number of lines that it takes, or 0."""
    for length in (1, 2):
        text = " ".join(lines[:length])
        if not text.endswith((":", "：")) or len(text) > _LONGEST_ATTRIBUTION:
            continue
        # The line above one that is whole by itself is the sender's own.
        is_wrapped = length == 2 and _OPENER.match(text) and not _OPENER.match(lines[-1])
        if (length == 1 or is_wrapped) and _ATTRIBUTION.fullmatch(text):
            return length
    return 0


def html_text(html: str) -> str:
    """A quotation leaves a line of ">", as it would in plain text."""
    page = _Page()
    # The standard library's parser takes quadratic time over tags that are never closed.
    parser = etree.HTMLParser(target=page, encoding="utf-8", huge_tree=True)  # type: ignore[call-overload]
    parser.feed(b"<html>" + html.encode(errors="replace"))
    parser.close()
    return "".join(page.pieces)


class _Page:
    def __init__(self) -> None:
        self.pieces: list[str] = []
        self._hidden_by = ""
        self._depth = 0

    def start(self, tag: str, attrib: Mapping[str, str]) -> None:
        if self._depth:
            self._depth += tag == self._hidden_by
        elif tag in _UNSEEN or (tag != "br" and _QUOTING.search(attrib.get("class", ""))):
            self._hidden_by, self._depth = tag, 1
            self.pieces.append("\n>\n")
        elif tag in _BREAKS:
            self._break(is_forced=tag == "br")
        elif tag in ("td", "th"):
            self.pieces.append(" ")

    def end(self, tag: str) -> None:
        if self._depth:
            self._depth -= tag == self._hidden_by
        elif tag in _BREAKS:
            self._break(is_forced=False)

    def data(self, data: str) -> None:
        is_gap = data.isspace() and self.pieces[-1:] == ["\n"]
        if not self._depth and not is_gap:
            self.pieces.append(re.sub(r"\s+", " ", data))

    def close(self) -> None:
        """lxml calls this at the end."""

    def _break(self, *, is_forced: bool) -> None:
        if is_forced or self.pieces[-1:] != ["\n"]:
            self.pieces.append("\n")
