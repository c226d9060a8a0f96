"""Homework that checks itself: the fourteen functions, and a folder of bots."""
