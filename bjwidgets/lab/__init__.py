"""The classroom lab. Importing it registers `bjwidgets/Blackjack-v0` with Gymnasium."""

from bjwidgets.core.errors import needs_lab

with needs_lab("The lab"):
    import gymnasium

from bjwidgets.lab.charting import bot_chart, policy_chart
from bjwidgets.lab.environment import ACTIONS, BlackjackEnv, policy_bot

__all__ = ["ACTIONS", "bot_chart", "policy_bot", "policy_chart"]

gymnasium.register("bjwidgets/Blackjack-v0", f"{BlackjackEnv.__module__}:{BlackjackEnv.__name__}")
