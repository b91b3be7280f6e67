from django.urls import path

from triage.overview import views

urlpatterns = [
    path("overview/", views.overview, name="overview"),
    path("overview/report/", views.monthly_report, name="monthly_report"),
    path("overview/report/<int:year>/<int:month>/", views.monthly_report, name="monthly_report"),
    path("overview/report/<int:year>/<int:month>/csv/", views.monthly_csv, name="monthly_csv"),
]
