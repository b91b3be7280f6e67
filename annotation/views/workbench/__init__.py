from annotation.views.workbench.serializers import ReadingSerializer, SpanSerializer

__all__ = ["ReadingSerializer", "SpanSerializer"]
