"""Release checks and maintenance. Run one from the top of the checkout: python -m scripts.dev.NAME --help"""
