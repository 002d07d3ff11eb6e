"""Web push and mail: how a user hears of what is in their inbox. `outbox` is the place to start."""
