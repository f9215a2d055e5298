"""Reads Word's DOCX."""
