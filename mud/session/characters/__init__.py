"""Characters coming online and going offline, and the data that is opened and closed with them."""
