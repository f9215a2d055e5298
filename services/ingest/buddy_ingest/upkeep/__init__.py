"""What ingest does unasked, so that no work is lost or stuck, and no space is wasted."""
