"""Writing files that a crash or a full disk can't spoil."""

import os
from pathlib import Path


def replace_file(path: Path, content: str | bytes) -> None:
    """Leaves the old file or the whole new one. An OSError names `path`."""
    draft = path.with_name(f"{path.name}.partial")
    try:
        with draft.open("wb") as file:
            file.write(content.encode(errors="backslashreplace") if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        draft.unlink(missing_ok=True)
        raise OSError(error.errno, error.strerror, str(path)) from error
