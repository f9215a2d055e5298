"""The typed models that cross a boundary between services."""
