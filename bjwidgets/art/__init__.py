"""Cards, chips and a still table, drawn as SVG strings from plain values.

Many copies of a drawing share one page, so none uses an id, a style sheet or an outside reference.
"""

from .back import back_svg
from .cards import card_svg
from .chips import CHIPS, chip_svg, stack_svg
from .felt import FeltHand, felt_svg

__all__ = ["CHIPS", "FeltHand", "back_svg", "card_svg", "chip_svg", "felt_svg", "stack_svg"]
