"""Who is asking, and what they may reach. docs/access.md has the rules."""
