"""What threads and processes share outside the database: messages, the cache and socket counts."""
