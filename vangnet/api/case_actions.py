"""A path for each of the case page's actions."""

from typing import Any

from django.urls import URLPattern, path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import Scope, User
from triage.models import Case, Outcome
from triage.views.actions import ACTIONS, ActionForm
from vangnet.api.base import Endpoint
from vangnet.api.inputs import Input, Moment, Text

SUMMARIES = {
    "note": "Add a note to a case",
    "take": "Take a case",
    "release": "Release a case",
    "hand_over": "Hand a case to a colleague",
    "escalate": "Make a case urgent",
    "follow_up": "Plan a follow-up",
    "mark": "Mark who is at risk",
    "reveal": "Reveal the author, giving a reason as the note",
    "close": "Close a case",
    "reopen": "Reopen a case",
}


class Username(serializers.SlugRelatedField):
    def to_internal_value(self, data: Any) -> Any:
        return super().to_internal_value(Text().run_validation(data))


def _field(name: str, *, required: bool) -> serializers.Field:
    note: Any = ActionForm.base_fields["note"]
    unchanged = "It stays as it is if it is left out."
    fields: dict[str, serializers.Field] = {
        "note": Text(max_length=note.max_length, required=required, allow_blank=not required),
        "outcome": serializers.ChoiceField(Outcome.values),
        "recipient": Username("username", queryset=User.objects.all(), help_text="A username."),
        "at": Moment(help_text="When the case returns to the desk; within a year."),
        "is_minor": serializers.BooleanField(required=False, help_text=unchanged),
        "is_about_other": serializers.BooleanField(required=False, help_text=unchanged),
        "last_flag": serializers.IntegerField(help_text="From the case as you last read it."),
    }
    return fields[name]


class LinkSerializer(serializers.Serializer):
    post = serializers.IntegerField(help_text="The post's key.")
    link = serializers.CharField(source="post__link")


class RevealedSerializer(serializers.Serializer):
    author = serializers.CharField(allow_null=True)
    links = LinkSerializer(many=True)


def _revealed(case: Case) -> dict[str, Any]:
    links = case.flags.exclude(post__link="").values("post", "post__link").order_by("post").distinct()
    return RevealedSerializer({"author": case.author and case.author.name, "links": links}).data


def _path(name: str) -> URLPattern:
    action, reveals = ACTIONS[name], name == "reveal"
    fields = {
        field: _field(field, required=field in action.needs) for field in (*action.needs, *action.takes)
    }
    shape = type(f"{name.title().replace('_', '')}Serializer", (Input,), dict(fields))

    class Act(Endpoint):
        scopes = {"POST": Scope.REVEAL if reveals else Scope.ACT_ON_CASES}
        queryset = Case.objects.all()

        @extend_schema(
            summary=SUMMARIES[name], request=shape, responses=RevealedSerializer if reveals else {204: None}
        )
        def post(self, request: Request, pk: int) -> Response:
            case = self.get_object()
            unchanged = {field: getattr(case, field) for field in action.takes if hasattr(case, field)}
            action.perform(case=case, actor=self.actor, **unchanged | self.read(shape, request.data))
            # The case itself is not sent back: that takes the scope to read cases.
            return Response(_revealed(case)) if reveals else Response(status=204)

    return path(f"cases/<int:pk>/{name}/", Act.as_view())


urlpatterns = [_path(name) for name in SUMMARIES]
