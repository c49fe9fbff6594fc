"""Finding installed fonts for the letters that a figure's usual font lacks."""

import unicodedata
from functools import cache

from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.text import Text

USUAL_FONT = "DejaVu Sans"
"""It comes with matplotlib, and has Latin, Cyrillic and Greek."""


def choose_fonts(figure: Figure) -> list[str]:
    """Give a figure's texts fonts that have their letters. Returns the scripts that none has."""
    texts = figure.findobj(Text)
    letters = {ord(letter) for text in texts for letter in text.get_text() if letter.isprintable()}
    missing = letters - _letters_in(font_manager.findfont(USUAL_FONT))
    families = [USUAL_FONT]
    # Not matplotlib's own list, which is cached and so lacks a font that was just installed.
    for file in sorted(font_manager.findSystemFonts(), key=_plainest_first) if missing else ():
        if found := missing & _letters_in(file):
            font_manager.fontManager.addfont(file)
            families.append(font_manager.get_font(file).family_name)
            missing -= found
        if not missing:
            break
    for text in texts:
        text.set_fontfamily(families)
        text.set_fontfeatures(["-liga"])  # For a ligature, a PDF embeds its font a second time.
    return sorted({unicodedata.name(chr(code), "unknown").split()[0] for code in missing})


def _plainest_first(file: str) -> tuple[int, str]:
    """Bold and italic cuts have the longer names."""
    return len(file), file


@cache
def _letters_in(file: str) -> frozenset[int]:
    try:
        font = font_manager.get_font(file)
    except RuntimeError:  # FreeType cannot scale it, as with fonts of coloured pictures.
        return frozenset()
    return frozenset(font.get_charmap())
