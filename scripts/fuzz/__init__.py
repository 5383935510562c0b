"""The fuzzer and its targets. Only `__main__` needs atheris, so the tests can run the targets too."""
