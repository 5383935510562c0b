"""Chinese command parsing. It fills the same verbs and slots as English, from text without spaces.

A line runs only if all of it is understood. 说 may run straight into its words, but other verbs of speech need a
listener, a space or a colon, so that 回复体力 is not sent to another player as a reply.
"""
