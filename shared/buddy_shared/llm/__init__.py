"""A client for any OpenAI-compatible model server."""
