"""The forms for getting in, and for looking after an account."""
