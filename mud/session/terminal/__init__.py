"""Text as a terminal needs it: its character set, its width, and no control codes."""
