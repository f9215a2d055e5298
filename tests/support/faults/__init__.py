"""The fault run: the same seeded story twice, once in peace and once under kills."""
