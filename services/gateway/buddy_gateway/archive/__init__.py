"""A space as one ZIP file. docs/data.md describes the format."""
