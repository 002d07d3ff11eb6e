"""Logs and metrics. docs/operating.md describes them."""
