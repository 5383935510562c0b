"""From a typed line to a command, a question, or words for the narrator."""
