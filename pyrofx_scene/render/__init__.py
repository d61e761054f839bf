"""The frame pipeline, the renderers and the full-screen passes."""
