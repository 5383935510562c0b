"""A capped tool-calling loop and the models that it runs on. It knows no game."""
