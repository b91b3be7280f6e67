"""Turns Dutch chat spelling into standard Dutch. Start at `pipeline.Normalizer`."""
