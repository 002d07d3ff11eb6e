"""What people and programs touch: pages, sockets and the API."""
