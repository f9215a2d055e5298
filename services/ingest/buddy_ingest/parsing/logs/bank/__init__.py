"""Read a bank statement: from a table to its columns, dates and signed amounts."""
