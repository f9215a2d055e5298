"""What a font looks like, from its name, its flags, its weight and its widths."""

import re
from dataclasses import dataclass, field

_FIXED_PITCH, _ITALIC, _FORCE_BOLD = 1 << 0, 1 << 6, 1 << 18

_SUBSET_TAG = re.compile(r"^[A-Z]{6}\+")
_BOLD_NAME = re.compile(
    r"(?i:bold|black|heavy|demi(?!light))|[-,.](?:Bd|Blk|Smbd|Medi(?!um)|BI?$)|^(?:CM|SF|EC)\w*BX"
    r"|^CMB\d|^Lin\w+[TO][BZ]I?$"
)
_ITALIC_NAME = re.compile(
    r"(?i:ital|oblique|slant|kursiv)|(?:It|Obl)(?![a-z])|[-.]B?I$|^(?:CM|SF|EC)(?:BX)?(?:TI|SL|BI)"
    r"|^Lin\w+[TO][BZ]?I$"
)
_REGULAR_NAME = re.compile(r"(?i)regu|roma|book|light|^(?:CM|SF)(?:R|TI|SS)")
_MONO_NAME = re.compile(
    r"(?i)mono(?!type)|courier|consol|menlo|monaco|typewriter|code(?!c)|nimbusmon"
    r"|^(?:cm|sf|ec|tx|t1x)(?:sl|i)?tt"
)
_MATHS_NAME = re.compile(
    r"(?i)math|symbol|^(?:cm(?:mi|b?sy|ex)|ms[ab]m|eu[fsr]m|rsfs|stmary|wasy|mt-?(?:mi|sy|ex)"
    r"|r?(?:n?[tp]x)(?:b?mi|sy|ex))"
)
# PDFium works a weight out of the stem width, which producers state loosely: regular faces
# reach about 570.
_BOLD_WEIGHT = 600
# Any text face gives some of these letters a narrow width and some of the others a wide one.
_NARROW = frozenset("fijlrt.,()")
_ENOUGH_WIDTHS = 12


@dataclass(eq=False)
class Font:
    name: str
    bold: bool = False
    italic: bool = False
    maths: bool = False
    mono: bool = False
    is_named_mono: bool = False
    has_ideographs: bool = False
    widths: dict[str, float] = field(default_factory=dict)

    @property
    def needs_measuring(self) -> bool:
        is_settled = self.maths or self.has_ideographs or self.is_named_mono
        return not is_settled and len(self.widths) < _ENOUGH_WIDTHS

    @property
    def is_unknown(self) -> bool:
        """Tell a nameless font with no letters, such as TeX uses for the quotes in code."""
        return not self.name and not self.widths

    def note_ideographs(self) -> None:
        """Every Chinese or Japanese font has a fixed pitch, so there it is no sign of code."""
        self.has_ideographs, self.mono = True, self.is_named_mono

    def measure(self, character: str, width: float) -> None:
        """Learn the pitch from a glyph's width: bitmap and renamed fonts declare none."""
        self.widths[character] = width
        seen = self.widths.keys()
        if seen & _NARROW and seen - _NARROW:
            self.mono = min(self.widths.values()) > 0.95 * max(self.widths.values())


def describe(base_name: str, flags: int, weight: int) -> Font:
    name = _SUBSET_TAG.sub("", base_name)
    is_heavy = weight >= _BOLD_WEIGHT and not _REGULAR_NAME.search(name)
    maths = bool(_MATHS_NAME.search(name))
    is_named_mono = not maths and bool(_MONO_NAME.search(name))
    return Font(
        name=name,
        bold=bool(_BOLD_NAME.search(name) or flags & _FORCE_BOLD or is_heavy),
        italic=bool(_ITALIC_NAME.search(name) or flags & _ITALIC),
        maths=maths,
        mono=is_named_mono or (not maths and bool(flags & _FIXED_PITCH)),
        is_named_mono=is_named_mono,
    )
