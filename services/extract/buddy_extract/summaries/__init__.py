"""The gist of each section, in the book's own sentences. Start at `gist`."""
