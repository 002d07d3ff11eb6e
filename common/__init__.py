"""What two parts need and neither owns. It imports none of them."""
