"""`python -m battleship`."""

import sys

from .plugins import book_part

if __name__ == "__main__":
    sys.exit(book_part("commands").main())
