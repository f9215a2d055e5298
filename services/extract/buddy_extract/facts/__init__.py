"""What people say of themselves that is worth remembering, found by rules. Start at `finding`."""
