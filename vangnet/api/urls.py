from django.urls import include, path, re_path

from vangnet.api import annotations, base, case_actions, cases, posts, reference, score, tokens, training

endpoints = [
    path("posts/", posts.Posts.as_view()),
    path("posts/<int:pk>/", posts.OnePost.as_view()),
    path("score/", score.ScoreTexts.as_view()),
    path("annotations/", annotations.Annotations.as_view()),
    path("cases/", cases.Cases.as_view()),
    path("cases/<int:pk>/", cases.OneCase.as_view()),
    *case_actions.urlpatterns,
    path("training/", training.Runs.as_view()),
    path("training/<int:pk>/", training.OneRun.as_view()),
]

urlpatterns = [
    path("settings/api/", tokens.tokens, name="tokens"),
    path("settings/api/<int:pk>/revoke/", tokens.revoke, name="revoke_token"),
    path("api/docs/", reference.reference, name="api_reference"),
    path("api/schema/", reference.schema, name="api_schema"),
    path("api/v1/", include(endpoints)),
    re_path("^api/(?!docs$)", base.Nowhere.as_view()),
]
