from django.urls import include, path

from learning.experiments.views import downloads, experiment, studies

about_one = [
    path("", experiment.experiment, name="experiment"),
    path("stop/", studies.stop, name="stop_experiment"),
    path("remove/", studies.remove, name="remove_experiment"),
    path("gate/", experiment.send_to_gate, name="experiment_to_gate"),
    path("vectors/", experiment.make_vectors, name="experiment_vectors"),
    path("vectors/<slug:part>/libsvm/", downloads.vectors, name="experiment_libsvm"),
    path("<slug:name>/csv/", downloads.table, name="experiment_csv"),
]
urlpatterns = [
    path("models/experiments/", studies.studies, name="experiments"),
    path("models/experiments/new/", studies.new, name="new_experiment"),
    path("models/experiments/<int:pk>/", include(about_one)),
]
