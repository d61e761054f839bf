// effects/fracture.py describes the attributes.
#include "lib/fragments.glsl"
#include "lib/instance.glsl"

layout(location = 0) in vec3 mesh_position;
layout(location = 1) in vec3 mesh_normal;
layout(location = 2) in vec3 mesh_color;
layout(location = 3) in vec2 mesh_uv;
layout(location = 4) in vec4 chunk;
layout(location = 5) in vec4 inward;
layout(location = 6) in vec2 layers;
layout(location = 7) in vec4 ball;  // the mesh's middle and radius
layout(location = 8) in vec4 box;   // half the size of the box around it, and the width of a typical chunk

out vec3 normal;
out vec3 albedo;
out vec4 uv_layers;
out vec3 grain_at;
out vec3 from_center;  // in the world's axes and radii of the mesh
flat out vec3 embers;  // the part, the heat, and how far the edges have charred

// The underside is this much smaller than the top, which keeps it beneath a curved skin.
const float TAPER = 0.22;

// From the mesh's own space to upright axes, in radii of the mesh.
vec3 in_radii(Instance instance, vec3 v) { return (instance.stretch * v) * upright() / (instance.size * ball.w); }

// The height of the mesh's origin above where chunks land: the ground, or the foot of a mesh that lies under that.
float height_of_origin(Instance instance) {
    vec3 up = frame.up * instance.stretch;
    float height = dot(instance.origin, frame.up) - frame.ground, middle = dot(up, ball.xyz);
    bool under = height + middle < -0.01 * instance.size * ball.w;
    return under ? dot(abs(up), box.xyz) - middle : height;
}

void main() {
    Instance instance = load_instance();
    Params params = load_params(instance.part);
    uint seed = reseed(instance.seed, int(inward.w));
    vec3 luck = random3(seed), stray = random3(reseed(seed, 1)) - 0.5, turning = random3(reseed(seed, 2));
    float unit = instance.size * ball.w, age = max(instance.age - INTACT_TIME, 0.0);

    // The blow is hardest on the chunks that are nearest to it, and on small ones.
    vec3 away = in_radii(instance, chunk.xyz - params.impact);
    float force = mix(0.35, 1.0, luck.x) * mix(0.45, 1.0, exp(-0.5 * dot(away, away)))
        * mix(1.0, 0.7, saturate(chunk.w / box.w - 0.4));
    vec3 launch = force * params.speed * safe_normalize(safe_normalize(away) + 0.5 * stray);
    launch.y += params.lift * force * (0.4 + 0.6 * luck.y);

    float thickness = params.thickness * min(box.w, 1.6 * chunk.w);
    vec3 center = in_radii(instance, chunk.xyz);
    float rest = (0.6 * thickness + 0.04 * chunk.w) / ball.w;
    float height = max(height_of_origin(instance) / unit + center.y - rest, 0.0);
    Flight now = fly(launch, height, params.gravity, params.drag, params.bounce, age);
    Flight end = fly(launch, height, params.gravity, params.drag, params.bounce, params.duration);
    vec2 rates = TAU * params.spin * vec2((0.5 + turning.x) * sign(turning.z - 0.5), turning.y - 0.5);
    Tumble turn = tumble(stretch_normal(instance, inward.xyz) * upright(), rates, now, end, params.duration);

    // Thickness grows in the first instants, or it would jut out of thin parts before they have moved.
    float opened = saturate(25.0 * age), depth = thickness * opened;
    vec3 pivot = 0.5 * depth * inward.xyz, offset = mesh_position - chunk.xyz;
    offset += layers.x * (max(depth, 0.004 * box.w) * inward.xyz - TAPER * offset);
    float left = remaining(age / params.duration, luck.z) * instance.fade;
    offset = tumbled(in_radii(instance, offset - pivot), turn);
    vec3 moved = center + now.offset + in_radii(instance, pivot) + offset * left;
    moved.y -= rest * (1.0 - left);

    normal = upright() * tumbled(stretch_normal(instance, mesh_normal) * upright(), turn);
    albedo = mesh_color * params.color;
    uv_layers = vec4(mesh_uv, layers);
    from_center = upright() * offset;
    grain_at = 0.22 * (mesh_position + layers.x * thickness * inward.xyz) / box.w;
    float heat = exp(-square(age / (params.burn * mix(0.4, 0.9, force)))) * saturate(60.0 * age);
    embers = vec3(instance.part, heat, saturate(8.0 * age));
    // It overlaps the intact mesh for a moment, so that rounding leaves no instant with neither.
    bool shown = instance.alive && instance.age > 0.5 * INTACT_TIME;
    gl_Position = shown ? to_clip(instance.origin + upright() * moved * unit) : NOWHERE;
}
