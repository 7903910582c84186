#!/usr/bin/env bash
# Cross-compiles for aarch64, and checks under QEMU that the search has the signatures that the tests pin.
# Run it after `make build`, on Debian 12 with: mmdebstrap qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
set -euo pipefail
cd "$(dirname "$0")/../.."
work=$PWD/build/aarch64
root=$work/root
uv=.tools/bin/uv
python=python3.11 # Debian 12's. The build must run on the version that it builds for.

if [[ ! -e $root/usr/bin/$python ]]; then
    mkdir -p "$work"
    mmdebstrap --quiet --variant=extract --architectures=arm64 --include=python3,libpython3-dev,libgcc-s1 \
        --skip=check/qemu bookworm "$root"
fi

# setup.py itself builds, with its own flags. Only the target's configuration and headers take the place of ours.
$uv venv --quiet --allow-existing --python $python "$work/tools"
$python -c 'import tomllib; print(*tomllib.load(open("pyproject.toml", "rb"))["build-system"]["requires"], sep="\n")' |
    $uv pip install --quiet --python "$work/tools" --requirements -
configuration=_sysconfigdata__aarch64-linux-gnu
install -D "$root/usr/lib/$python/$configuration.py" "$work/configuration/$configuration.py"
PYTHONPATH=$work/configuration _PYTHON_SYSCONFIGDATA_NAME=$configuration _PYTHON_HOST_PLATFORM=linux-aarch64 \
    PATH=$work/tools/bin:$PATH CC=aarch64-linux-gnu-gcc CPPFLAGS="-I$root/usr/include/$python -idirafter $root/usr/include" \
    python setup.py --quiet build --build-lib "$work/lib"
$uv pip install --quiet --python "$work/tools" --target "$work/lib" --python-platform aarch64-manylinux_2_28 \
    --only-binary :all: safetensors

PYTHONPATH=$work/lib qemu-aarch64 -L "$root" "$root/usr/bin/$python" -P -s - <<'END'
import platform
import sys
from pathlib import Path

from niwashi.bench.benchmark import signature
from niwashi.engine.registry import GAME_NAMES

assert platform.machine() == "aarch64"
differences = 0
for game in GAME_NAMES:
    found, pinned = signature(game), Path("tests/ai", game, "signature.txt").read_text().strip()
    print(f"{game}: {found} on aarch64, {'as pinned' if found == pinned else 'BUT THE TESTS PIN ' + pinned}")
    differences += found != pinned
sys.exit(differences)
END
