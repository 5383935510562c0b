"""Benchmarks. Run one from the top of the checkout: python -m scripts.bench.NAME --help"""
