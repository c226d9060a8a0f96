"""The table as widgets: a controller that draws views and sends commands, and holds no rules."""

from bjwidgets.ui.launch import page, play

__all__ = ["page", "play"]
