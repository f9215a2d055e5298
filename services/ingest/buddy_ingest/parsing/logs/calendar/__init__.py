"""Read a calendar: from its events to each time that they happen."""
