"""Teaching the game: judging decisions, giving reasons, adding up results, and drills.

Everything here is numbers and sentences. The widgets that show them are in `ui`.
"""
