"""A small first-person game. `game.py` holds all of its use of pyrofx_scene."""
