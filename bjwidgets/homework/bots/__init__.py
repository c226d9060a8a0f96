"""Scores one student's bot by what its play costs. `marking.py` does so for a whole class.

1. `finding` picks the bot out of a student's file, and `chart_entries` opens their chart.
2. `examining` runs the bot's code: on every hand if that can be exact, and else on `rounds`.
3. `prices` says what each decision in those rounds cost, and `scores` adds the costs up.
"""
