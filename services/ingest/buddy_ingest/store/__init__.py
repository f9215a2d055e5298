"""Where ingest keeps its catalogue and the tokens."""
