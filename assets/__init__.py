"""Noise textures and preset files."""
