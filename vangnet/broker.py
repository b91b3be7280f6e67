"""The embedded broker: kombu's file transport, made safe against half-written messages."""

import time
import uuid
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import filesystem
from kombu.utils import json


class Channel(filesystem.Channel):
    def _put(self, queue: str, payload: Any, **kwargs: Any) -> None:  # type: ignore[override]
        draft = Path(self.data_folder_out, f"{time.time_ns()}_{uuid.uuid4()}.{queue}.draft")
        draft.write_text(json.dumps(payload))
        draft.rename(draft.with_suffix(".msg"))

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        for message in sorted(Path(self.data_folder_in).glob(f"*.{queue}.msg")):
            try:
                content = message.read_text()
                message.unlink()
                return json.loads(content)
            except (FileNotFoundError, ValueError):
                continue  # taken by another worker, or cut short by a power failure
        raise Empty


class Transport(filesystem.Transport):
    Channel = Channel
