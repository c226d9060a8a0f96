"""What a strategy chart, a row and a move are, and how to read and draw them. No NumPy.

A chart has a *column* for each up card, and a *row* for each total or pair, such as "hard 16".
Each cell holds a *code*, such as "Dh": double if that is allowed, or else hit. A *move* is what a
person writes for a cell. It is a code, or something vaguer, such as "double", that becomes one.

What a chart is worth is the business of `bjwidgets.odds`.
"""
