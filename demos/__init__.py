"""Short programs that use only the public API. Run one with `pyrofx demo NAME`."""
