"""Read a mailbox: from its messages to the words that each sender wrote."""
