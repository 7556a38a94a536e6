"""Makes the two fonts in this directory. Run it again to add characters.

    pip install fonttools brotli
    python www/fonts/subset.py InterVariable.woff2 latinmodern-math.otf

The first is in npm's inter-ui 4.1.1, and the second in Debian's fonts-lmodern 2.005.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont


def span(first: str, last: str) -> str:
    return "".join(map(chr, range(ord(first), ord(last) + 1)))


ASCII = span(" ", "~")
TEXT = ASCII + span("\u00a0", "ÿ") + span("₀", "₉") + "\u2009\u202f−–—‘’“”…•′→←↑↓≈≠≤≥∞ηδεσλαβΔΣ"
ITALIC = span("𝐴", "𝑧") + "ℎ" + span("𝛼", "𝜕") + "𝜖𝜙"
MATHS = ASCII + ITALIC + span("Α", "Ω") + span("α", "ω") + "\u00a0\u0302∑∂∇√′←→≤≥≈≠∈·⋅×−±∞…‖"


def keep(font: TTFont, characters: str, features: list[str]) -> None:
    subsetter = subset.Subsetter(subset.Options(layout_features=features, hinting=False, desubroutinize=True))
    subsetter.populate(text=characters)
    subsetter.subset(font)


def save(font: TTFont, name: str) -> None:
    font.flavor = "woff2"
    font.save(Path(__file__).with_name(name))


def text_font(source: str) -> None:
    font = TTFont(source, recalcTimestamp=False)
    keep(font, TEXT, ["kern", "tnum"])
    save(instantiateVariableFont(font, {"opsz": 14, "wght": (400, 600)}), "inter.woff2")


def maths_font(source: str) -> None:
    font = TTFont(source, recalcTimestamp=False)
    keep(font, MATHS, ["kern"])
    # The licence asks that a changed font take a new name.
    for record in font["name"].names:
        if record.nameID in (1, 3, 4, 6):
            record.string = "DownhillMath" if record.nameID == 6 else "Downhill Math"
    outlines = font["CFF "].cff
    outlines.fontNames = ["DownhillMath"]
    outlines[0].FullName = outlines[0].FamilyName = "Downhill Math"
    save(font, "downhill-math.woff2")


if __name__ == "__main__":
    inter, latin_modern = sys.argv[1:]
    text_font(inter)
    maths_font(latin_modern)
