from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import Scope
from learning.models import ModelVersion, Run
from learning.runs import request_run
from vangnet.api.base import Endpoint
from vangnet.api.inputs import Input

RUNS = Run.objects.filter(kind=Run.Kind.TRAINING).select_related("version")


class VersionSerializer(serializers.ModelSerializer):
    name = serializers.CharField(source="__str__")

    class Meta:
        model = ModelVersion
        fields = ["id", "name", "is_live", "is_starter", "verdict", "label_count"]


class RunSerializer(serializers.ModelSerializer):
    progress = serializers.FloatField(help_text="From 0 to 1.")
    failure_detail = serializers.CharField(source="get_failure_display", help_text="The failure in words.")
    model = VersionSerializer(source="version", allow_null=True, help_text="What it made, once it is done.")

    class Meta:
        model = Run
        fields = ["id", "state", "step", "progress", "failure", "failure_detail", "requested_at", "model"]


class Runs(Endpoint):
    scopes = {"GET": Scope.TRAIN, "POST": Scope.TRAIN}

    @extend_schema(summary="List training runs", responses=RunSerializer(many=True))
    def get(self, request: Request) -> Response:
        return self.page(RUNS, RunSerializer)

    @extend_schema(summary="Start training", request=None, responses={202: RunSerializer})
    def post(self, request: Request) -> Response:
        """Trains a candidate on the stored labels and gates it. If a run is under way, that one is given."""
        self.read(Input, request.data)
        run = request_run(admin=self.actor)
        return Response(RunSerializer(run).data, 202, headers={"Location": f"{request.path}{run.pk}/"})


class OneRun(Endpoint):
    scopes = {"GET": Scope.TRAIN}
    queryset = RUNS

    @extend_schema(summary="Follow a training run", responses=RunSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return Response(RunSerializer(self.get_object()).data)
