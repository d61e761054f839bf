"""One module per effect, each registering its draws."""
