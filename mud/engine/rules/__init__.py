"""The game's rules, shared by verbs, authored effects and timers."""
