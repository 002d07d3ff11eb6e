"""A load generator that plays real matches over real sockets. docs/figures.md has the methods."""
