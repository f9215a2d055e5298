"""Stateless workers for the heavy work: concepts, their links, and embeddings."""
