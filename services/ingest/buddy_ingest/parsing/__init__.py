"""Turn a file into a `Book`."""
