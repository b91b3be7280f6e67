from django.urls import path

from annotation.spelling import views

urlpatterns = [
    path("annotate/<int:pk>/standard/", views.standard_assignment, name="standard_assignment"),
    path("overview/posts/<int:pk>/standard/", views.standard_post, name="standard_post"),
    path("overview/posts/<int:pk>/spelling/", views.correct, name="correct_spelling"),
]
