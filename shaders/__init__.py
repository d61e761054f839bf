"""GLSL: one folder per effect, and `lib/` for what they share."""
