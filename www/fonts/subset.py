"""Makes the two fonts in this directory. Run it again to add characters.

    pip install fonttools brotli
    python www/fonts/subset.py InterVariable.woff2 latinmodern-math.otf

The first is in npm's inter-ui 4.1.1, and the second in Debian's fonts-lmodern 2.005.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont


def span(first: str, last: str) -> str:
    return "".join(map(chr, range(ord(first), ord(last) + 1)))


ASCII = span(" ", "~")
TEXT = ASCII + span("\u00a0", "ÿ") + span("₀", "₉") + "⁰⁴⁵⁶⁷⁸⁹⁽⁾\u2009\u202f−–—‘’“”…•′→←↑↓≈≠≤≥∞ηδεσλαβΔΣ"
ITALIC = span("𝐴", "𝑧") + "ℎ" + span("𝛼", "𝜕") + "𝜖𝜙"
BOLD = span("𝐀", "𝐳") + "𝜹𝜽𝝁𝝈" + "ℝℕℤ𝔼ℒ𝒩𝒟ℓ"
OPERATORS = "∑∏∫∂∇√′″←→⇒↦≤≥≈≠≡∼∝∈∉⊂∪∩∀∃∧∨¬·⋅×∘∗⊙−±∞…⋯⋮⋱‖∣⟨⟩⌊⌋⊤"
# \vec, \hat, \bar, \tilde and \dot, as math-core writes them.
ACCENTS = "\u20d7ˆ¯˜˙"
MATHS = ASCII + ITALIC + BOLD + span("Α", "Ω") + span("α", "ω") + "\u00a0" + OPERATORS + ACCENTS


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


def move(font: TTFont, name: str, right: int, up: int) -> None:
    """Moves a glyph's outline, and widens it by as much as it goes to the right."""
    top, (width, bearing) = font["CFF "].cff[0], font["hmtx"][name]
    pen = T2CharStringPen(width + right - top.Private.nominalWidthX, None)
    font.getGlyphSet()[name].draw(TransformPen(pen, (1, 0, 0, 1, right, up)))
    top.CharStrings[name] = pen.getCharString(top.Private, top.GlobalSubrs)
    font["hmtx"][name] = (width + right, bearing + right)


def suit_browsers(font: TTFont) -> None:
    """Works round three faults in browsers' MathML, which math-core's README describes."""
    names, table = font.getBestCmap(), font["MATH"].table
    # An accent with no width is not centred.
    arrow, attachments = names[0x20D7], table.MathGlyphInfo.MathTopAccentAttachment
    attachment = attachments.TopAccentAttachment[attachments.TopAccentCoverage.glyphs.index(arrow)]
    move(font, arrow, -2 * attachment.Value, 0)
    attachment.Value *= -1
    # WebKit raises an accent by the height at which it is already drawn.
    for accent in ACCENTS:
        move(font, names[ord(accent)], 0, -table.MathConstants.AccentBaseHeight.Value)
    # Chromium does not choose the prime that is meant for a superscript.
    primes = {ord(prime): names[ord(prime)] + ".st" for prime in "′″"}
    for subtable in font["cmap"].tables:
        if subtable.isUnicode():
            subtable.cmap.update(primes)


def maths_font(source: str) -> None:
    font = TTFont(source, recalcTimestamp=False)
    suit_browsers(font)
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
