"""Verbs for dealing with people: talk, chat channels, socials, parties and persuasion."""
