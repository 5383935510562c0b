"""The request handlers of the web port."""
