"""Following a reader through a session."""
