"""Exporting, importing and forgetting a whole space."""
