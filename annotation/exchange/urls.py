from django.urls import path

from annotation.exchange.views import exports, imports

urlpatterns = [
    path("imports/annotations/", imports.import_annotations, name="import_annotations"),
    path("imports/annotations/<int:pk>/", imports.map_labels, name="map_labels"),
    path("imports/export/", exports.export_page, name="export"),
]
