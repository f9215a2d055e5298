"""What every service shares: contracts, the bus, settings, telemetry and text rules."""
