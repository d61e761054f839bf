"""The scene graph: nodes as handles onto rows of numpy tables."""
