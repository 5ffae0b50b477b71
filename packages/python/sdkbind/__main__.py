"""`python -m sdkbind`, for an environment whose programs are not on PATH."""

import subprocess
import sys

from ._binary import binary, environment

sys.exit(subprocess.call([binary(), *sys.argv[1:]], env=environment()))
