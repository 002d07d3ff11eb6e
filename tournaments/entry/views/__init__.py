"""The pages for making a tournament, and for entering one."""
