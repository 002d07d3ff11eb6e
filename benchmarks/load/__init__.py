"""A load generator that plays real matches over real sockets. docs/load.md has the methods."""
