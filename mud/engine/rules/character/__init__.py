"""A character's numbers: stats, skills, health, quests and dice rolls."""
