"""Settings, routes, the `tapete` command and the runtime that tie the parts into one site."""
