"""The drawer and its panels, and the cards and forms that lie over the felt."""

from bjwidgets.ui.panels.tab_list import tabs

__all__ = ["tabs"]
