"""The game itself: commands go into a `Table`, and events and views come out."""
