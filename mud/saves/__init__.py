"""Saving, loading and undoing in a world that others share."""

from mud.saves.manager import SaveManager
from mud.saves.saveable import Saveable
from mud.saves.saves import Saves

__all__ = ["SaveManager", "Saveable", "Saves"]
