"""Pictures and speech, made in the background once a line has been answered."""
