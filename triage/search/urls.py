from django.urls import path

from triage.search import views

urlpatterns = [
    path("overview/search/", views.search, name="search"),
    path("overview/posts/<int:pk>/", views.post, name="post"),
]
