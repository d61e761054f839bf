#include "shell.glsl"
#include "in_scene.glsl"
