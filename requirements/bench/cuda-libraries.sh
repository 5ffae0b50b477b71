#!/bin/sh
# The headers of all of CUDA's libraries come only with the libraries: a 2 GB download.
exec sh requirements/sdk-libraries/cuda.sh
