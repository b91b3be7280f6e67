from django.urls import path

from learning.views import models, policy, reference, second_look, version

urlpatterns = [
    path("models/", models.overview, name="models"),
    path("models/train/", models.train, name="train"),
    path("models/runs/<int:pk>/", models.run_progress, name="run"),
    path("models/<int:pk>/", version.version, name="version"),
    path("models/<int:pk>/restore/", models.roll_back, name="roll_back"),
    path("models/thresholds/", policy.thresholds, name="thresholds"),
    path("models/queue/", policy.queue, name="queue"),
    path("models/queue/compare/", policy.compare_strategies, name="compare_strategies"),
    path("settings/sources/<int:pk>/spot-check/", reference.spot_check, name="spot_check"),
    path("quality/second-look/", second_look.second_look, name="second_look"),
]
