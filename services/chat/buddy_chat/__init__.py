"""The reader's journal and state, the context bundle, Stuck Assist, and answers."""
