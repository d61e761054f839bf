"""The live viewer behind `pyrofx view`. Only `app`, `bar`, `panel` and `widgets` need the `viewer` extra."""
