from django.urls import path

from annotation.views import imports, sources, workbench

urlpatterns = [
    path("annotate/", workbench.annotate, name="annotate"),
    path("annotate/<int:pk>/", workbench.one_assignment, name="assignment"),
    path("annotate/<int:pk>/save/", workbench.Save.as_view(), name="save_assignment"),
    path("annotate/<int:pk>/undo/", workbench.Undo.as_view(), name="undo_assignment"),
    path("annotate/<int:pk>/pass/", workbench.Pass.as_view(), name="pass_assignment"),
    path("guidelines/", workbench.guidelines, name="guidelines"),
    path("settings/sources/", sources.sources, name="sources"),
    path("settings/sources/new/", sources.source, name="new_source"),
    path("settings/sources/<int:pk>/", sources.source, name="source"),
    path("imports/", imports.imports, name="imports"),
    path("imports/<int:pk>/", imports.one_import, name="import"),
    path("imports/<int:pk>/discard/", imports.discard_import, name="discard_import"),
    path("imports/<int:pk>/rejected/", imports.rejected_rows, name="rejected_rows"),
]
