"""One module for each part of the product that is timed."""
