"""What one file may hold. Each is far beyond real use, and is checked before the work is done."""

MAX_PAGES = 20_000
MAX_UNPACKED_BYTES = 1_000_000_000
MAX_NESTING = 200
