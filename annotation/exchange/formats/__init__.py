"""A module for each format, which reads it, writes it or both."""
