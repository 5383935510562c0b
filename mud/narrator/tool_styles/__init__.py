"""The styles in which the model makes calls: `tools`, `xml` and `json`."""
