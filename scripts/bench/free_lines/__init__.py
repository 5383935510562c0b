"""Free-form lines with the commands that they mean, and two worlds to play them in."""
