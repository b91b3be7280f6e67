import io
import json
import zipfile

from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from annotation.exchange.exports import export
from annotation.exchange.lines import Selection
from annotation.models import Annotation, Import


def jsonl(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def zip_of(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def exported(format="jsonl", **choices):
    return b"".join(export(Selection(**choices), format))


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def run(command, *arguments):
    """The command's JSON result."""
    output = io.StringIO()
    call_command(command, *arguments, "--json", stdout=output)
    return json.loads(output.getvalue())


def upload(client, address, content, **fields):
    file = SimpleUploadedFile("upload.txt", as_bytes(content))
    client.post(address, {"file": file, "source": "forum", "kind": "live", **fields})
    return Import.objects.latest("pk")


def marked_words():
    return [
        (span["kind"], one.post.text[span["start"] : span["end"]])
        for one in Annotation.objects.filter(is_current=True).order_by("pk")
        for span in one.spans
    ]
