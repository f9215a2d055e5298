"""HTTP on one port. It turns requests into bus messages, and holds no logic."""
