"""Django's PostgreSQL backend, with a pool that never waits long for a server that hangs or restarts."""
