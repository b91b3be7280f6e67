"""Searches for better features and hyperparameters on the centre's own labels."""
