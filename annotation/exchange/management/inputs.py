import io
import json
import zipfile
from pathlib import Path
from typing import BinaryIO

from django.core.management import CommandError
from django.utils.translation import gettext as _

from annotation.exchange.mapping import Mapping
from annotation.files.decoding import decode
from annotation.files.limits import MAX_UNPACKED_BYTES, check_size
from annotation.management.base import open_file


def open_annotated(path: Path) -> BinaryIO:
    """A brat folder, or one of a pair of brat files, is read as the zip that a browser would send."""
    if path.is_dir():
        files = [
            file for file in path.rglob("*") if file.suffix.lower() in (".txt", ".ann") and file.is_file()
        ]
    elif path.suffix == ".ann" or (path.suffix == ".txt" and path.with_suffix(".ann").exists()):
        files = [path.with_suffix(".txt"), path.with_suffix(".ann")]
    else:
        return open_file(path)
    if not any(file.suffix.lower() == ".ann" for file in files):
        raise CommandError(_("%s holds no brat .ann files.") % path)
    check_size(sum(file.stat().st_size for file in files), MAX_UNPACKED_BYTES)
    packed, root = io.BytesIO(), (path if path.is_dir() else path.parent).absolute().parent
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in files:
            archive.writestr(str(file.absolute().relative_to(root)), file.read_bytes())
    return packed


def read_mapping(path: Path) -> Mapping:
    try:
        mapping = json.loads(decode(path.read_bytes()))
    except (ValueError, RecursionError):
        mapping = None
    if not isinstance(mapping, dict) or not all(isinstance(target, str) for target in mapping.values()):
        raise CommandError(_("%s must hold a JSON object of labels and targets, as --dry-run prints.") % path)
    return mapping
