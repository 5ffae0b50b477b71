"""Runs commands as a package's user does: with no sdkbind, no libclang and no network."""

from functools import cache
from pathlib import Path

from support.tools import SDKBIND, run

# The mounts exist only in the command's own namespace.
HIDE = 'for file in $HIDDEN; do mount --bind /dev/null "$file" || exit; done; exec "$@"'


@cache
def _hidden_files():
    folders = [*Path("/usr/lib").glob("*"), *Path("/usr/lib").glob("llvm-*/lib")]
    libraries = (path for folder in folders for path in folder.glob("libclang*.so*"))
    return sorted({str(path.resolve()) for path in (*libraries, Path(SDKBIND)) if path.exists()})


def isolated(*command, env=None, **options):
    env = {**(env or {}), "HIDDEN": " ".join(_hidden_files())}
    namespaces = ["unshare", "--map-root-user", "--mount", "--net"]
    return run(*namespaces, "sh", "-c", HIDE, "sh", *command, env=env, **options)
