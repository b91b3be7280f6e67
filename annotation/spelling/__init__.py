"""Posts in standard Dutch, and what staff correct in them."""
