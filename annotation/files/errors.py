"""Messages reach pages and logs, so they never quote a post or an author."""


class UnreadableFile(ValueError):
    """The file as a whole cannot be trusted. The message names the cause and the fix."""


class UnclearColumns(UnreadableFile):
    """The text column cannot be told; the user can choose one from `header`."""

    def __init__(self, message: str, header: list[str]) -> None:
        super().__init__(message)
        self.header = header


class BadRow(Exception):
    """One row cannot become a post. The message becomes the reason of its rejection."""
