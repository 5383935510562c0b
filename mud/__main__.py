"""`python -m mud` is the `mud` command."""

import sys

from mud.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
