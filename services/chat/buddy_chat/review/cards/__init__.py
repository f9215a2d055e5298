"""Cards made of a book's own definitions, with no model."""
