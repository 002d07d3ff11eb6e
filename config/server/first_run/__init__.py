"""A new site's first minutes: a link on the console makes its admin, who is led through a few choices."""
