#!/bin/sh
# Usage: versions.sh FOLDER PYTHON PYTEST_ARGUMENT...
# Runs tests on the oldest dependencies that pyproject.toml allows, and then on the newest Python.
set -eu
folder=$1 python=$2
shift 2
tools="anthropic openai pytest-recording requests"
mkdir -p "$folder"

# Only wheels count, since a release without one for this Python would need a compiler.
uv pip compile -q --python "$python" --resolution lowest-direct --only-binary :all: --no-deps \
    pyproject.toml > "$folder/oldest.txt"
uv venv -q --clear --python "$python" "$folder/oldest"
uv pip install -q --python "$folder/oldest" -c "$folder/oldest.txt" -e . $tools pytest==7.0.0 pluggy==1.0.0
"$folder/oldest/bin/pytest" -q "$@"

# NEWEST_PYTHON names an interpreter. Without it, conda-forge's newest is taken, or else uv's.
if [ -z "${NEWEST_PYTHON:-}" ] && command -v micromamba > /dev/null; then
    micromamba create -q -y -p "$folder/python" -c conda-forge python
    NEWEST_PYTHON=$folder/python/bin/python
fi
uv venv -q --clear --python "${NEWEST_PYTHON:->=3.15}" "$folder/newest"
uv pip install -q --python "$folder/newest" -e . $tools pytest
"$folder/newest/bin/python" --version
"$folder/newest/bin/pytest" -q "$@"
