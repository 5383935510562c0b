"""Chinese command parsing. It fills the same verbs and slots as English, from text without spaces."""
