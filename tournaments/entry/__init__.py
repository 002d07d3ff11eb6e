"""Creating a tournament, and getting into one."""
