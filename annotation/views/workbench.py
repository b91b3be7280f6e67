"""The volunteer's page, and the calls that it makes."""

from typing import Any, cast

from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.csrf import ensure_csrf_cookie
from rest_framework import serializers
from rest_framework.request import Request as ApiRequest
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import Request, requires
from accounts.models import Role, User
from annotation.annotations import submit_assignment, withdraw_annotation
from annotation.models import Annotation, Assignment
from annotation.queue import next_assignments, pass_assignment
from annotation.scheme import SCHEME

MAX_SPANS = 500


class SpanSerializer(serializers.Serializer):
    kind = serializers.CharField()
    start = serializers.IntegerField()
    end = serializers.IntegerField()
    type = serializers.CharField(required=False)


class ReadingSerializer(serializers.Serializer):
    answers = serializers.DictField(child=serializers.ListField(child=serializers.CharField()))
    spans = serializers.ListField(child=SpanSerializer(), max_length=MAX_SPANS, default=list)


def workbench_state(annotator: User) -> dict[str, Any]:
    """What the page shows next. It never holds an author or a link."""
    own = Annotation.objects.filter(annotator=annotator, origin=Annotation.Origin.VOLUNTEER)
    midnight = timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)
    today = own.filter(is_current=True, created_at__gte=midnight).count()
    assignment = next(iter(next_assignments(annotator=annotator)), None)
    if assignment is None:
        return {"today": today, "assignment": None}
    withdrawn = own.filter(post=assignment.post).order_by("revision").last()
    return {
        "today": today,
        "assignment": {
            "id": assignment.pk,
            "text": assignment.post.text,
            "genre": assignment.post.genre,
            "why": assignment.get_draw_display(),
            "answers": withdrawn.answers if withdrawn else {},
            "spans": withdrawn.spans if withdrawn else [],
        },
    }


@requires(Role.VOLUNTEER)
@ensure_csrf_cookie
def annotate(request: Request) -> HttpResponse:
    return render(
        request, "annotation/workbench.html", {"scheme": SCHEME, "state": workbench_state(request.user)}
    )


@requires(Role.VOLUNTEER)
@ensure_csrf_cookie
def one_assignment(request: Request, pk: int) -> HttpResponse:
    assignment = get_object_or_404(Assignment, pk=pk, annotator=request.user)
    shown = {"id": pk, "text": assignment.post.text, "answers": {}, "spans": [], **(assignment.draft or {})}
    state = {"today": 0, "assignment": shown}
    return render(request, "annotation/workbench.html", {"scheme": SCHEME, "state": state})


@requires(Role.VOLUNTEER)
def guidelines(request: Request) -> HttpResponse:
    return render(request, "annotation/guidelines.html", {"scheme": SCHEME})


class AssignmentAction(APIView):
    """Acts on a post that was served to the caller, and answers with what to show next."""

    required_role = Role.VOLUNTEER

    def post(self, request: ApiRequest, pk: int) -> Response:
        annotator = cast(User, request.user)
        assignment = get_object_or_404(Assignment.objects.select_related("post"), pk=pk, annotator=annotator)
        result = self.act(assignment)
        return Response({**workbench_state(annotator), **result})

    def act(self, assignment: Assignment) -> dict[str, Any]:
        raise NotImplementedError


class Save(AssignmentAction):
    def act(self, assignment: Assignment) -> dict[str, Any]:
        reading = ReadingSerializer(data=self.request.data)
        reading.is_valid(raise_exception=True)
        try:
            annotation = submit_assignment(assignment=assignment, **reading.validated_data)
        except ValidationError as error:
            raise serializers.ValidationError(error.message_dict) from None
        return {"sent_to_staff": bool(SCHEME.concerns(annotation.answers))}


class Undo(AssignmentAction):
    def act(self, assignment: Assignment) -> dict[str, Any]:
        withdraw_annotation(assignment=assignment)
        return {}


class Pass(AssignmentAction):
    def act(self, assignment: Assignment) -> dict[str, Any]:
        pass_assignment(assignment=assignment)
        return {}
