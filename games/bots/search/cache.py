"""Where the compiled kernel is kept."""

import hashlib
import os
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs


@cache
def kernel_folder() -> Path:
    """numba notices a change only in a cached function's own file, so each version of the whole kernel has a folder."""
    sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).with_name("kernel").rglob("*.py")))
    version = hashlib.sha256(sources).hexdigest()[:16]
    folder = Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("spadesite"), version)
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    # A service account may have no home. A folder with a known name in a shared place could be seeded with code.
    return folder if os.access(folder, os.W_OK) else Path(tempfile.mkdtemp(prefix="spadesite-"), version)
