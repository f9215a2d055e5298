"""The subcommands of `buddy`."""
