"""The jack, queen and king: half a figure each, repeated upside down across a sash."""

from .markup import circle, line, shape
from .palette import CREAM, GOLD, INK, NAVY, PAPER, RED
from .stock import both_ends
from .suits import COLOURS, sign

_SKIN = "#f7d5b2"
_SILVER = "#b4bdcc"
_BLUE = "#4c73ad"

# The panel behind the figure. It is notched, to leave the corner indices clear.
_PANEL = "M30 7h59q4 0 4 4v73q0 4-4 4H78q-4 0-4 4v37q0 4-4 4H11q-4 0-4-4V56q0-4 4-4h11"
_PANEL += "q4 0 4-4V11q0-4 4-4z"
_ROBE = "M15 76v-5c0-14 13-20 26-24h18c13 3 26 7 26 17z"
_SASH = "M15 76 85 64"


def court(rank: str, suit: str) -> str:
    """Draw the middle of a court card. Black suits wear no red, so that colour reads at once."""
    draw_figure = FIGURES[rank]
    is_red = COLOURS[suit] == RED
    figure = draw_figure(robe=RED, trim=NAVY) if is_red else draw_figure(robe=NAVY, trim=_BLUE)
    return (
        f'<path d="{_PANEL}" fill="{CREAM}" stroke="{GOLD}" stroke-width=".8"/>'
        + both_ends(figure)
        + line(_SASH, GOLD, 6)
        + line(_SASH, NAVY, 1.8, "0 4.438")
        + f'<circle cx="50" cy="70" r="8" fill="{PAPER}" stroke="{GOLD}" stroke-width="1.6"/>'
        + sign(suit, 50, 70, 9.5)
    )


def _king(robe: str, trim: str) -> str:
    """Draw the king: bearded, in ermine, with a tall crown and a sword."""
    return (
        shape("M78.5 47V17L81 11l2.5 6v30z", _SILVER)
        + shape(_ROBE, robe)
        + shape("M39 50h22v18l-22 4z", trim)
        + shape("M40 44 26 51q3 12 13 21l5-1zM60 44l14 7q-3 10-12 17l-6 1z", PAPER)
        + line("M32 53v2m6 1v2m0 5v2M68 53v2m-6-1v2m0 5v2", INK, 1.3)
        + shape("M38 24h24l2 15q5 4 0 8H36q-5-4 0-8z", _SILVER)
        + shape("M41 24h18v19H41z" + circle(81, 51, 3.5), _SKIN)
        + shape("M40 34q3 6 6 5h8q3 1 6-5v10q-2 9-10 14-8-5-10-14z", PAPER)
        + shape("M50 38q-5-1-8 5 6 1 8-3 2 4 8 3-3-6-8-5z", NAVY)
        + line("M43 29h4m6 0h4M50.5 31l1 5h-2M48.5 44.5h3", INK, 0.8)
        + line("M45 32h0M55 32h0", INK, 2)
        + shape("M39 22q0-10 11-10t11 10z", robe)
        + shape("M38 26 34 12l9 7 7-10 7 10 9-7-4 14zM74 44h14v3H74z", GOLD)
        + line("M42 23h17", robe, 2, "0 4")
    )


def _queen(robe: str, trim: str) -> str:
    """Draw the queen: long-haired, in pearls, with a coronet and a flower."""
    return (
        shape(_ROBE, robe)
        + shape("M35 49h30l-7 20-16 3z", trim)
        + line("M32 52l7 18M68 52l-6 14M21 70q1-9 7-13", GOLD, 1.2)
        + shape(
            "M50 19c-13 0-14 11-14 18s-7 9-5 14q4 6 11 1h16q7 5 11-1c2-5-5-7-5-14s-1-18-14-18z", INK
        )
        + shape("M47 42v5l-7 3q10 15 20 0l-7-3v-5z", "#ecc096")
        + shape("M50 24q3 6 9 7c0 9-5 13.5-9 13.5S41 40 41 31q6-1 9-7z" + circle(80, 54, 3), _SKIN)
        + line("M43.5 33q2 2 4 0m5 0q2 2 4 0M49.3 37.6h1.4", INK, 0.9)
        + shape("M47.3 40.3q2.7-1.5 5.4 0-2.7 3-5.4 0z", RED)
        + line("M44 50q6 7 12 0", PAPER, 2, "0 2.4")
        + shape("M40 24l-3-9 7 4 6-7 6 7 7-4-3 9q-10-4-20 0z", GOLD)
        + line("M37 14h0m13-3h0m13 3h0M50 18.5h0", robe, 2.8)
        + shape("M79.4 51V28h1.2v12q2-6 8-6-1 7-8 9v8zM80 46q-7-1-8-8 6 1 8 8z", GOLD)
        + shape("M80 30c-7 0-8-7-7-13l4 3 3-6 3 6 4-3c1 6 0 13-7 13z", robe)
    )


def _jack(robe: str, trim: str) -> str:
    """Draw the jack: in profile, in a striped doublet, with a feathered cap and a halberd."""
    return (
        shape(_ROBE, trim)
        + shape("M35 49l6-2h18l6 2v18l-30 6z", robe)
        + line("M35 50v22M65 50v17M28 54v19M21 60v14M72 52v13M50 55v8", GOLD, 1.5)
        + line("M81 18v44", NAVY, 1.6)
        + shape("M81 9l2.5 7-1.5 4 3 1 4-4q3 7 0 14l-4-4h-6l-5-3 6-3-1.5-5z", _SILVER)
        + shape("M44 24h15v7l3.5 5.5-3.5 1v4q0 3.5-5 3v5h-10z" + circle(81, 52, 3.3), _SKIN)
        + shape("M39 24h15q-1 5-5 6v9q-1 6-9 6-7-1-4-7 2-6 3-14z", "#a8702c")
        + line("M53.5 29.5h4M56.5 40.3h2.3", INK, 0.8)
        + line("M55.7 32.3h0", INK, 2)
        + shape("M42 46h15l4 8-11-2-11 2z", PAPER)
        + shape("M38 26c-9-6 2-13 14-13 13 0 19 7 9 12z", robe)
        + line("M38.5 25.5 60 24", GOLD, 2.6)
        + shape("M48 23C46 13 38 8 29 11q2 9 19 12z", PAPER)
        + line("M48 23Q41 14 32 12.5", GOLD, 1)
    )


FIGURES = {"J": _jack, "Q": _queen, "K": _king}
