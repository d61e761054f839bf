"""A thin layer over OpenGL 3.3 core, and the only importer of `pyglet.gl`."""
