"""Players that are programs. NumPy loads only when a bot first needs odds."""

from bjwidgets.bots.bot import Bot
from bjwidgets.bots.built_in import BasicBot, CountingBot, DealerBot, PerfectBot

__all__ = ["BasicBot", "Bot", "CountingBot", "DealerBot", "PerfectBot"]
