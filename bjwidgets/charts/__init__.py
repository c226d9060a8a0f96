"""What a strategy chart, a row and a move are, and how to read and draw them. No NumPy."""
