"""Where the maps are kept."""
