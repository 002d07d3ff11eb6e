"""Logs and metrics. docs/monitoring.md describes them."""
