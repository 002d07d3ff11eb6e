"""The organisers' desk, its papers, and the page that a table's QR code opens."""
