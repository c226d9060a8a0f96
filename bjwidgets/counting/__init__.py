"""Count systems and index plays. docs/counting.md explains how they are used.

Each file builds on those before it:

- `correlations` measures how good a set of tags is, and `options` reads how a count is kept.
- `systems` says what a count system is, and `wording` tells a player how one is kept.
- `index_play` says what one index play is, and `plays_html` draws some as a chart.
- `leads` weighs each play in one shoe, and `turning_points` finds the count at which it pays.
- `plays` is a set of index plays to play by, and `indices` gives the whole set for a system.

`correlations`, `leads` and `turning_points` hold the mathematics, and only they need NumPy.
"""
