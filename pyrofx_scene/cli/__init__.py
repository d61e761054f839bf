"""The `pyrofx` command."""
