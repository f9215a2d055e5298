"""Turns subtitles and automatic captions into timed pages of sentences."""
