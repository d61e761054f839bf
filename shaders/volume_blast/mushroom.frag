#include "mushroom.glsl"
#include "in_scene.glsl"
