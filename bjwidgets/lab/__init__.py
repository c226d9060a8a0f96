"""The classroom lab. Importing it registers `bjwidgets/Blackjack-v0` and `bjwidgets/Shoe-v0`."""

from importlib import import_module

from bjwidgets.core.errors import needs_lab
from bjwidgets.core.platform import HAS_LAB_EXTRA
from bjwidgets.lab.charting import bot_chart, policy_chart

__all__ = ["ACTIONS", "bot_chart", "policy_bot", "policy_chart"]

if HAS_LAB_EXTRA:
    with needs_lab("The lab"):
        import gymnasium

    from bjwidgets.lab.environment import ACTIONS, BlackjackEnv, ShoeEnv, policy_bot

    gymnasium.register("bjwidgets/Blackjack-v0", f"{BlackjackEnv.__module__}:BlackjackEnv")
    gymnasium.register("bjwidgets/Shoe-v0", f"{ShoeEnv.__module__}:ShoeEnv")
else:

    def __getattr__(name: str) -> object:
        """In a browser, say that Gymnasium is missing only to someone who needs it."""
        if name not in ("ACTIONS", "BlackjackEnv", "ShoeEnv", "policy_bot"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        with needs_lab(name):
            environment = import_module(f"{__name__}.environment")
        return getattr(environment, name)
