"""Compare words whatever their case, accents and punctuation."""

import re
import unicodedata

_ACCENT = re.compile("[\u0300-\u036f]")
_GAP = re.compile(r"[\W_]+")
_UNSPLIT = str.maketrans({"ł": "l", "ø": "o", "æ": "ae"})


def folded(text: str) -> str:
    """Turn "Libellé/Empfänger" into "libelle empfanger"."""
    text = text.casefold()
    if not text.isascii():
        text = _ACCENT.sub("", unicodedata.normalize("NFKD", text)).translate(_UNSPLIT)
    return _GAP.sub(" ", text).strip()
