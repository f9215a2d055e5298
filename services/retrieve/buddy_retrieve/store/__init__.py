"""The passage index: its port, and its adapter for Qdrant Edge."""
