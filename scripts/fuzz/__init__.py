"""What scripts/fuzz can fuzz. Each target has `opened(scratch)`, and none needs atheris, so tests run them too."""
