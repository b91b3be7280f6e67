from django.urls import path

from annotation.quality.views import adjudication, agreement, corpus, settings

urlpatterns = [
    path("quality/", agreement.agreement, name="agreement"),
    path("quality/pairs/<int:first>/<int:second>/", agreement.pair_agreement, name="pair_agreement"),
    path("quality/disagreements/", adjudication.disagreements, name="disagreements"),
    path("quality/decisions/", adjudication.decisions, name="decisions"),
    path("quality/posts/<int:pk>/", adjudication.adjudicate, name="adjudicate"),
    path("quality/counts/", corpus.counts, name="corpus_counts"),
    path("quality/media/", corpus.media, name="media_guidelines"),
    path("settings/guidelines/", settings.guideline_settings, name="guideline_settings"),
    path("settings/guidelines/<slug:question>/", settings.edit_guideline, name="edit_guideline"),
]
