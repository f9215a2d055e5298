"""Builds, keeps and exports mind maps."""
