"""Read a bank statement: from a table to its columns and signed amounts."""
