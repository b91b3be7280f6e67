import os
from pathlib import Path

# Holds only what is public and can be rebuilt: the encoder, the lexicon and the starter model.
CACHE = Path(os.environ.get("VANGNET_CACHE") or "~/.cache/vangnet").expanduser()
