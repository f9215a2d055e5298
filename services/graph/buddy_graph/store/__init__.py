"""The knowledge graph: its port, and its adapter for SQLite."""
