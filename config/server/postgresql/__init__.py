"""Django's PostgreSQL backend, with a pool that is usable as soon as a restarted server is."""
