"""What other pages show of the queues."""
