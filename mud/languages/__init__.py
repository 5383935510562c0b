"""The languages that the game speaks, and a catalogue of its messages in each."""

from mud.languages.catalogues import LANGUAGES, catalogue_for, language_accepted, language_named

__all__ = ["LANGUAGES", "catalogue_for", "language_accepted", "language_named"]
