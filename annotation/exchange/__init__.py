"""Annotations in and out. docs/formats.md is the manual."""
