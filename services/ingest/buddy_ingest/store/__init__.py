"""Where ingest keeps its catalogue."""
