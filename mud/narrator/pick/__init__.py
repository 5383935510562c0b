"""The `pick` style: the engine lists what can be done, a model picks, the engine does it, the model narrates."""
