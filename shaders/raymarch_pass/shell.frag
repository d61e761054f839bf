#include "volume_blast/shell.glsl"
#include "cloud.glsl"

// The ground is a sheet of light that hides nothing, so the whole shell is seen.
void main() { out_cloud = cloud_along(normalize(ray), 1e3); }
