"""Recall cards: which to ask, when, and what follows from an answer."""
