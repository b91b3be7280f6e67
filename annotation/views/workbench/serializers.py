from rest_framework import serializers

MAX_SPANS = 500


class SpanSerializer(serializers.Serializer):
    kind = serializers.CharField(max_length=50)
    start = serializers.IntegerField()
    end = serializers.IntegerField()
    type = serializers.CharField(max_length=50, required=False)


class ReadingSerializer(serializers.Serializer):
    answers = serializers.DictField(child=serializers.ListField(child=serializers.CharField(max_length=50)))
    spans = serializers.ListField(child=SpanSerializer(), max_length=MAX_SPANS, default=list)
