"""The pages for getting in, and for looking after an account."""
