"""Times pyrofx_scene. Run `python -m benchmarks --help` from the repository's root."""
