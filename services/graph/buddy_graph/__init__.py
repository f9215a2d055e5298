"""The only writer of the knowledge graph, and the service that answers questions of it."""
