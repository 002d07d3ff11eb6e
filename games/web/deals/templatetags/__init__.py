"""Tags for other parts' pages."""
