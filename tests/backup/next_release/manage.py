"""Vangnet as a later release might be: today's, with two more migrations."""

from vangnet import cli, settings

if __name__ == "__main__":
    settings.MIGRATION_MODULES = {"annotation": "migrations"}  # the package beside this file
    cli.main()
