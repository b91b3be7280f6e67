"""Label Studio's full JSON export. Predictions, drafts and skipped tasks are nobody's reading."""

import json
from typing import Any

from annotation.exchange.marks import Mark, Marks, Stretch

DATA = "data."


def is_label_studio(header: list[str]) -> bool:
    return "annotations" in header and any(name.startswith(DATA) for name in header)


def read_marks(cells: dict[str, str]) -> Marks:
    marks: Marks = {}
    for annotation in json.loads(cells["annotations"] or "[]"):
        if not annotation.get("was_cancelled"):
            person = annotation.get("completed_by")
            reader = f"label studio {person.get('id') if isinstance(person, dict) else person}"
            while reader in marks:  # one account can annotate a task twice
                reader += "+"
            marks[reader] = _marks(annotation["result"])
    return marks


def _marks(results: list[dict[str, Any]]) -> list[Mark]:
    marks: list[Mark] = []
    regions: dict[str, Mark] = {}
    for result in sorted(results, key=lambda result: result["type"] != "labels"):
        value = result.get("value", {})
        if result["type"] == "labels":
            stretch = Stretch(int(value["start"]), int(value["end"]), value.get("text"))
            for label in value["labels"]:
                marks.append(Mark([str(label)], [stretch]))
                regions[result.get("id", "")] = marks[-1]
        elif "start" in value and (region := regions.get(result.get("id", ""))):
            region.labels += [f"{region.labels[0]} / {label}" for label in _labels(result)]
        else:
            marks += [Mark([label]) for label in _labels(result)]
    return marks


def _labels(result: dict[str, Any]) -> list[str]:
    name = result.get("from_name", result["type"])
    match result.get("value"):
        case {"choices": choices}:
            return [f"{name}: {choice}" for choice in choices]
        case {"taxonomy": paths}:
            return [f"{name}: {' > '.join(path)}" for path in paths]
        case {"rating": number} | {"number": number}:
            return [f"{name}: {number}"]
    return [f"{name} ({result['type']})"]  # free text and relations have no place here, but are reported
