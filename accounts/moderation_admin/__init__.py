"""The admin's pages for reports, for acting on them, and for the log."""
