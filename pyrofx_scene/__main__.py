"""`python -m pyrofx_scene` is the `pyrofx` command."""

import sys

from pyrofx_scene.cli import main

if __name__ == "__main__":
    sys.exit(main())
