"""`python -m fpssim` is the `fpssim` command."""

import sys

from fpssim.cli import main

if __name__ == "__main__":
    sys.exit(main())
