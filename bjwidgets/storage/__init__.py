"""Games that outlive a kernel: the SQLite journal and save files."""

from importlib import import_module

from bjwidgets.storage.named_games import open_table
from bjwidgets.storage.save_file import load, save

__all__ = ["load", "open_table", "save"]


def __getattr__(name: str) -> object:
    """Return `to_dataframe`, which programs may import from here.

    It is defined in `session`, a layer above this one, so it is fetched only when asked for.
    """
    if name != "to_dataframe":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return import_module("bjwidgets").to_dataframe
