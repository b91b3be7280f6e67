"""The normalizer and the thesis's seven set-ups, 10-fold by message; and what it does to standard Dutch."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from benchmarks.normalizer import data
from classifier.cache import CACHE
from classifier.normalizer.measures import measure
from classifier.normalizer.negation import negations
from classifier.normalizer.pairs import Message
from classifier.normalizer.pipeline import Normalizer
from classifier.normalizer.setups import thesis_setups
from classifier.normalizer.training import train

FOLDS = 10
DEVELOPMENT = 3  # settings were chosen on the first three folds; the others were only ever scored
EDITS = ("insert", "delete", "replace", "transpose")


def most_frequent_replacement(messages: list[Message]) -> Callable[[Sequence[str]], list[str]]:
    forms: dict[str, Counter[str]] = defaultdict(Counter)
    for written, standard in (pair for message in messages for pair in message):
        forms[written][standard] += 1
    return lambda tokens: [forms[token].most_common(1)[0][0] if token in forms else token for token in tokens]


def cross_validate(base: Normalizer, messages: list[Message]) -> dict[str, dict[int, list[str]]]:
    answers: dict[str, dict[int, list[str]]] = defaultdict(dict)
    for fold in range(FOLDS):
        training = [message for number, message in enumerate(messages) if number % FOLDS != fold]
        trained = train(base, training)
        systems = {
            **thesis_setups(trained.knowledge),
            "most frequent replacement": most_frequent_replacement(training),
            "out of the box": base.normalize_tokens,
            "trained": trained.normalize_tokens,
        }
        for number in range(fold, len(messages), FOLDS):
            for name, system in systems.items():
                answers[name][number] = system([written for written, _ in messages[number]])
    return answers


def print_table(
    messages: list[Message], answers: dict[str, dict[int, list[str]]], numbers: list[int]
) -> None:
    print(
        "| Set-up | ERR | ERR ignoring case | WER | BLEU | Precision | Recall | " + " / ".join(EDITS) + " |"
    )
    gold = [messages[number] for number in numbers]
    for name, given in answers.items():
        forms = [given[number] for number in numbers]
        exact, loose = measure(gold, forms), measure(gold, forms, ignore_case=True)
        figures = (
            exact.error_reduction, loose.error_reduction, exact.word_error_rate,
            exact.bleu, exact.precision, exact.recall,
        )  # fmt: skip
        missed = " / ".join(str(exact.missed[kind]) for kind in EDITS)
        print("| " + " | ".join([name, *(f"{figure:.3f}" for figure in figures), missed]) + " |")


def print_negations(messages: list[Message], answers: dict[int, list[str]]) -> None:
    """Judged by the annotators' forms, not by the guard's own list of spellings."""
    standard = {"niet", "niets", "niks", "geen", "nooit", "niemand", "nergens"}
    counts: Counter[str] = Counter()
    for number, forms in answers.items():
        for (written, right), form in zip(messages[number], forms, strict=True):
            is_negation, has_one = (bool(standard & set(text.lower().split())) for text in (right, form))
            counts["negations"] += is_negation
            if right and form.lower() != written.lower():  # a joined token has no form of its own
                counts["dropped"] += is_negation and not negations(form.lower())
                counts["added"] += has_one and not negations(right.lower())
    print(dict(counts))


def print_reference(normalizer: Normalizer, lines: list[str]) -> None:
    for name, part in (("all lines", lines), ("lines not used in development", lines[1::3] + lines[2::3])):
        changed = sum(
            len(line[start:end].split())
            for line in part
            for start, end, standard in normalizer.edits(line)
            if line[start:end].lower() != standard.lower()
        )
        print(
            f"Reference, {name}: {changed / sum(len(line.split()) for line in part):.2%} of the words changed"
        )


def main() -> None:
    folder = data.parser(__doc__).parse_args().data
    base, messages = Normalizer.load(CACHE), data.messages(folder)
    print_reference(base, data.reference_lines(folder))
    answers = cross_validate(base, messages)
    for title, first in (("The seven test folds", DEVELOPMENT), ("All ten folds", 0)):
        numbers = [number for number in range(len(messages)) if number % FOLDS >= first]
        print(f"\n{title}: {len(numbers)} messages")
        print_table(messages, answers, numbers)
    for name in ("out of the box", "trained"):
        print(name, end=": ")
        print_negations(messages, answers[name])


if __name__ == "__main__":
    main()
