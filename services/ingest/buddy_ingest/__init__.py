"""Takes files, parses them, and tracks each one through its stages."""
