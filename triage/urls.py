from django.urls import path, re_path

from triage.views import case, desk, report, settings

urlpatterns = [
    path("desk/", desk.desk, name="desk"),
    re_path(r"^desk/(?P<which>urgent|today|watch|archive|closed)/$", desk.case_list, name="cases"),
    path("desk/cases/<int:pk>/", case.case, name="case"),
    path("desk/cases/<int:pk>/since/<int:seen>/", case.case_changes, name="case_changes"),
    path("desk/handover/", desk.handover, name="handover"),
    path("desk/report/", report.report, name="report"),
    path("settings/desk/", settings.desk_settings, name="desk_settings"),
]
