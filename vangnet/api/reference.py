"""The API's reference, made from its schema."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import translation
from drf_spectacular.generators import SchemaGenerator

from accounts.access import Request, requires
from accounts.models import Role
from annotation.scheme import SCHEME

Shape = dict[str, Any]


@dataclass
class Field:
    name: str
    kind: str
    description: str
    choices: list[str]
    is_required: bool


@cache
def _schema() -> Shape:
    with translation.override("en"):
        return SchemaGenerator().get_schema(public=True)


def _resolved(shape: Shape) -> Shape:
    if "allOf" in shape:
        return _resolved(shape["allOf"][0]) | {key: shape[key] for key in shape if key != "allOf"}
    return _schema()["components"]["schemas"][shape["$ref"].split("/")[-1]] if "$ref" in shape else shape


def _fields(name: str, shape: Shape, is_required: bool) -> Iterator[Field]:
    """A field, and after it those that it holds."""
    shape = _resolved(shape)
    inner = _resolved(shape.get("items", shape))
    if name:
        kind = shape.get("format") if shape.get("format") == "date-time" else shape.get("type", "any")
        limit = shape.get("maxItems") or shape.get("maxLength")
        notes = [kind, limit and f"at most {limit:,}", shape.get("nullable") and "or null"]
        choices = [choice for choice in inner.get("enum", []) if choice]
        yield Field(name, ", ".join(filter(None, notes)), shape.get("description", ""), choices, is_required)
        name += "[]." if "items" in shape else "."
    for own_name, own in inner.get("properties", {}).items():
        yield from _fields(name + own_name, own, own_name in inner.get("required", ()))


def _bodies(message: Shape) -> list[list[Field]]:
    """The forms that a request or an answer may take."""
    shapes = [_resolved(content["schema"]) for content in message.get("content", {}).values()]
    return [list(_fields("", one, True)) for shape in shapes for one in shape.get("oneOf", [shape])]


def _operation(path: str, method: str, operation: Shape) -> Shape:
    statuses = [status for status in operation["responses"] if status != "default"]
    query = [
        field
        for one in operation.get("parameters", ())
        if one["in"] == "query"
        for field in _fields(one["name"], one["schema"] | {"description": one.get("description", "")}, False)
    ]
    return operation | {
        "call": f"{method.upper()} {path}",
        "scope": operation["x-scope"],
        "query": query,
        "bodies": _bodies(operation.get("requestBody", {})),
        "statuses": statuses,
        "answers": _bodies(operation["responses"][statuses[0]]),
    }


@requires(Role.STAFF)
def reference(request: Request) -> HttpResponse:
    operations = [
        _operation(path, method, operation)
        for path, methods in _schema()["paths"].items()
        for method, operation in methods.items()
    ]
    error = list(_fields("", _schema()["components"]["schemas"]["Error"], True))
    return render(request, "api/reference.html", {"operations": operations, "error": error, "scheme": SCHEME})


@requires(Role.STAFF)
def schema(request: Request) -> HttpResponse:
    return JsonResponse(_schema())
