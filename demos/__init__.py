"""Plain pyglet programs that show pyrofx_scene at work. `pyrofx demo NAME` runs one, and `pyrofx list` names them.

A demo is a module here, or a package with a `__main__`, whose name has no leading underscore. The first line of its
docstring describes it. It opens one window, takes all of its time from `pyglet.clock` and ends in `pyglet.app.run()`.
It plays by itself until there is input, and has something to show at 1.5 s, when the headless still is taken.
"""
