"""The kinds of embedding model: one that runs in the process, and one behind an endpoint."""
