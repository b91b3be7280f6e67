"""What the workers do. Only `process` and `leases` are light enough to import anywhere."""
