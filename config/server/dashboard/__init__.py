"""The admin's first page: what waits for staff, how the site is doing, and what is not set up yet."""
