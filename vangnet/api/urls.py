from django.urls import include, path, re_path

from vangnet.api import base, posts, tokens

endpoints = [
    path("posts/", posts.Posts.as_view()),
    path("posts/<int:pk>/", posts.OnePost.as_view()),
]

urlpatterns = [
    path("settings/api/", tokens.tokens, name="tokens"),
    path("settings/api/<int:pk>/revoke/", tokens.revoke, name="revoke_token"),
    path("api/v1/", include(endpoints)),
    re_path("^api/", base.Nowhere.as_view()),
]
