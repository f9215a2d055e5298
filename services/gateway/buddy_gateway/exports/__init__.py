"""Cards for Anki, and notes for Obsidian."""
