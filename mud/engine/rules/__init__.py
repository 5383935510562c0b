"""The rules of the world, which verbs, authored effects and timers all go through."""
