"""Pictures and text-to-speech, generated in the background after a command has been answered."""
