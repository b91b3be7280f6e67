"""The .norm format: a token, a tab and its standard form on each line, and a blank line after a message."""

from classifier.normalizer.pairs import Message


class BadLine(ValueError):
    def __init__(self, number: int) -> None:
        super().__init__(f"Line {number} is not a token, a tab and its normalization.")
        self.number = number


def read_norm(text: str, *, needs_forms: bool = True) -> list[Message]:
    """Every blank line ends a message, an empty one too, so that output can follow the input line by line."""
    messages: list[Message] = [[]]
    for number, line in enumerate(text.replace("\r\n", "\n").removesuffix("\n").split("\n"), 1):
        written, tab, standard = line.partition("\t")
        if not line.strip():
            messages.append([])
        elif not written.strip() or "\t" in standard or (needs_forms and not tab):
            raise BadLine(number)
        else:
            messages[-1].append((written, standard.strip()))
    return messages


def write_norm(messages: list[Message]) -> str:
    return "\n".join("".join(f"{written}\t{form}\n" for written, form in message) for message in messages)
