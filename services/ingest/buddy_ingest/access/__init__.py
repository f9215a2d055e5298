"""Who may reach which space."""
