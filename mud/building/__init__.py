"""Tools for making worlds: checking, trying out, drawing, importing and editing them live."""
