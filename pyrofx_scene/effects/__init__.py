"""Components: plain data that describes effects. Nothing here touches OpenGL."""
