"""The supported languages, and their gettext catalogues."""

from mud.languages.catalogues import LANGUAGES, catalogue_for, language_accepted, language_named

__all__ = ["LANGUAGES", "catalogue_for", "language_accepted", "language_named"]
