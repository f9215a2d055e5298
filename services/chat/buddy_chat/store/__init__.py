"""The journal: its port, and its adapter for SQLite."""
