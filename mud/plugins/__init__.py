"""Parts of the standard game that are written as plug-ins, with nothing but `mud.api`. They are always loaded."""
