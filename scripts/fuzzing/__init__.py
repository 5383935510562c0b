"""What scripts/fuzz.py can fuzz. Each target has `opened(scratch)`, and none needs atheris, so tests run them too."""
