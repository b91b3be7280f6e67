from django.urls import path

from learning.resources.views import scaling, terms, uploads

urlpatterns = [
    path("models/resources/", uploads.resources, name="resources"),
    path("models/resources/<int:pk>/", uploads.resource, name="resource"),
    path("models/resources/<int:pk>/delete/", uploads.delete, name="delete_resource"),
    path("models/scaling/", scaling.tests, name="scaling_tests"),
    path("models/scaling/<int:pk>/", scaling.test, name="scaling_test"),
    path("models/scaling/<int:pk>/progress/", scaling.progress, name="scaling_progress"),
    path("models/scaling/<int:pk>/stop/", scaling.stop, name="stop_scaling_test"),
    path("models/scaling/alarms/<int:pk>/", scaling.sort, name="sort_alarm"),
    path("quality/terms/", terms.terms, name="terms"),
    path("quality/terms/extraction/", terms.extraction, name="term_extraction"),
]
