from django.urls import path, re_path

from triage.views import case, desk

urlpatterns = [
    path("desk/", desk.desk, name="desk"),
    re_path(r"^desk/(?P<which>urgent|today|watch|taken|archive|closed)/$", desk.case_list, name="cases"),
    path("desk/cases/<int:pk>/", case.case, name="case"),
]
