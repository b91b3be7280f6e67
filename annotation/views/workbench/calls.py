"""The calls that the workbench makes. Each is safe to repeat, as the page does when a reply is lost."""

from typing import Any, cast

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import Role, User
from annotation.annotations import keep_draft, submit_assignment, withdraw_annotation
from annotation.assignments import pass_assignment
from annotation.care import dismiss_notices
from annotation.models import Annotation, Assignment
from annotation.scheme import SCHEME, Answers
from annotation.views.workbench.serializers import ReadingSerializer
from annotation.views.workbench.state import State, queue_state
from annotation.work.turns import one_turn


class BenchReadingSerializer(ReadingSerializer):
    accepted_suggestion = serializers.BooleanField(default=False)

    def validate_answers(self, answers: Answers) -> Answers:
        """A draft is stored without further checks."""
        if not answers.keys() <= SCHEME.question.keys():
            raise serializers.ValidationError(_("There is no such question."))
        return answers


def assignments_of(user: User) -> QuerySet[Assignment]:
    own = Assignment.objects.filter(annotator=user).select_related("post__author", "annotator")
    return own if user.is_staff_member else own.filter(origin=Annotation.Origin.VOLUNTEER)


class Call(APIView):
    required_role = Role.VOLUNTEER
    schema = None  # not part of the API for other programs

    def post(self, request: Request, **address: int) -> Response:
        self.user = cast(User, request.user)
        try:
            return Response(self.act(**address))
        except ValidationError as error:
            raise serializers.ValidationError(error.message_dict) from None

    def act(self, *args: Any, **address: Any) -> State:
        raise NotImplementedError

    def reading(self) -> dict[str, Any]:
        reading = BenchReadingSerializer(data=self.request.data)
        reading.is_valid(raise_exception=True)
        return reading.validated_data

    def assignment(self, pk: int, **conditions: Any) -> Assignment:
        return get_object_or_404(assignments_of(self.user), pk=pk, **conditions)

    def queued(self, pk: int) -> Assignment:
        return self.assignment(pk, origin=Annotation.Origin.VOLUNTEER)


class Draft(Call):
    def act(self, pk: int) -> State:
        keep_draft(assignment=self.assignment(pk), reading=self.reading())
        return {}


class Save(Call):
    def act(self, pk: int) -> State:
        assignment, reading = self.queued(pk), self.reading()
        with one_turn():
            annotation = submit_assignment(assignment=assignment, **reading)
            return {**queue_state(self.user), "sent_to_staff": annotation.goes_to_staff}


class Undo(Call):
    def act(self, pk: int) -> State:
        withdraw_annotation(assignment=self.queued(pk))
        return queue_state(self.user)


class Pass(Call):
    def act(self, pk: int) -> State:
        pass_assignment(assignment=self.queued(pk))
        return queue_state(self.user)


class Revise(Call):
    """Saves a correction or an adjudication, and says where the page goes next."""

    def act(self, pk: int) -> State:
        assignment = self.assignment(pk)
        is_sent = submit_assignment(assignment=assignment, **self.reading()).goes_to_staff
        messages.success(self.request._request, _("Saved and sent to staff") if is_sent else _("Saved"))
        return {"go_to": way_back(assignment)}


class DismissNotices(Call):
    def act(self) -> State:
        dismiss_notices(annotator=self.user)
        return {}


def way_back(assignment: Assignment) -> str:
    return reverse("disagreements" if assignment.is_adjudication else "own_work")
