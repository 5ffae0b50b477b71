#!/bin/sh
# The Python bindings that ours are timed against.
set -eu

[ -d .deps/python-peers ] && exit
rm -rf .deps/python-peers.partial
.deps/venv/bin/pip install --quiet --target .deps/python-peers.partial \
    cuda-bindings==13.0.3 ctypesgen==1.1.1
mv .deps/python-peers.partial .deps/python-peers
