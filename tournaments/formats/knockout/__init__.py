"""The formats that end in a bracket, and the groups that can come before it."""
