"""Runs the web server, the worker and beat: each in a process of its own, or all three in one."""
