"""A short book for a first run to load, and a question that it answers."""

from pathlib import Path

SAMPLE: Path = Path(__file__).with_name("how-sound-becomes-music.md")
SAMPLE_QUESTION: str = "What is a harmonic?"
