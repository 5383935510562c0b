"""Runs the lines that players type and the commands that models choose."""
