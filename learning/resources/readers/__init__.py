"""Reads what people upload as resources. No models and no database."""
