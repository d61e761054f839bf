// For vertex shaders: `load_instance()` says where and how old this instance is, `load_params(part)` what it is.
#include "clock.glsl"
#include "frame.glsl"
#include "part.glsl"
#include "random.glsl"

uniform samplerBuffer instances;  // six texels for each node, the paths of those that move, and one for each instance
uniform ivec3 batch;  // the first instance's texel, the level of detail, and whether the shape has an image

const int PATH_TEXELS = 64;

struct Instance {
    int part;          // for load_params() and gradient()
    uint seed;         // well mixed
    bool alive;        // if not, set gl_Position to NOWHERE
    float age;         // seconds
    float clock;       // the age, wrapped: see clock.glsl
    float rate;        // its seconds in each of the node's
    float since_stop;  // seconds since stop(); negative until then
    float fade;        // 1, falling to 0 over Profile.linger after stop()
    vec3 origin;
    float size;        // world units per unit of the effect
    mat3 axes;         // unit columns: the effect's side, up and front
    mat3 stretch;      // from a mesh's own space to the world, with the node's rotation and uneven scale
    vec3 velocity;     // world units a second
    vec3 travel;       // the share of that which is the layer's own
    int record;        // for left_behind()
    float height;      // of the origin above the ground plane, in world units; huge if there is none
    float lod;         // the level of detail wanted, before rounding up
    float detail;      // 1, or less under overload: scale particle counts by it, and steps down to 0.3
    bool calm;         // other flashes came just before, so this one must swell gently
};

Instance load_instance() {
    vec4 entry = texelFetch(instances, batch.x + gl_InstanceID);
    int row = 6 * int(entry.x);
    vec4 a = texelFetch(instances, row), b = texelFetch(instances, row + 1), c = texelFetch(instances, row + 2);
    vec4 motion = texelFetch(instances, row + 3), state = texelFetch(instances, row + 4);
    mat3 basis = mat3(a, b, c.x);

    Instance instance;
    instance.part = int(entry.y) >> 1;
    vec4 place = part_texel(instance.part, 0), travel = part_texel(instance.part, 1);
    vec4 jitter = part_texel(instance.part, 2), timing = part_texel(instance.part, 3);
    float lifetime = timing.x, linger = timing.y, rate = timing.z;

    instance.seed = reseed(scramble(uint(state.y)), int(jitter.w));
    vec3 luck = random3(reseed(instance.seed, -1));
    float delay = jitter.y * luck.x;
    instance.age = entry.z - delay;
    instance.clock = entry.w - delay;
    instance.rate = rate;
    instance.since_stop = max(state.w * rate, instance.age - travel.w);
    instance.fade = instance.since_stop < 0.0 ? 1.0 : 1.0 - saturate(instance.since_stop / max(linger, 1e-30));
    instance.alive = instance.age >= 0.0 && instance.age < lifetime && instance.fade > 0.0
        && instance.since_stop <= instance.age + 1e-4;

    mat3 turned = basis * upright();
    float scale = place.w * (1.0 + jitter.z * (2.0 * luck.y - 1.0));
    // A cube that fits inside the sphere of scatter.
    vec3 scatter = jitter.x * 1.15 * (random3(reseed(instance.seed, -2)) - 0.5);
    instance.origin = c.yzw + turned * (place.xyz + scatter + travel.xyz * instance.age);
    instance.size = state.z * scale;
    vec3 top = safe_normalize(turned[1] / state.z + 1e-9 * frame.up);
    vec3 front = safe_normalize(cross(turned[0] / state.z + 1e-9 * frame.side, top));
    instance.axes = mat3(cross(top, front), top, front);
    instance.stretch = basis * scale;
    instance.travel = turned * travel.xyz;
    instance.velocity = motion.xyz / rate + instance.travel;
    instance.record = row;
    instance.height = max(dot(instance.origin, frame.up) - min(frame.ground, dot(c.yzw, frame.up)), 0.0);
    instance.lod = state.x + timing.w;
    instance.detail = motion.w;
    instance.calm = (int(entry.y) & 1) == 1;
    return instance;
}

// From the origin to where it was up to Profile.trail seconds ago. graph/paths.py describes a path.
vec3 left_behind(Instance instance, float seconds) {
    vec3 offset = -instance.travel * seconds;
    vec4 last_move = texelFetch(instances, instance.record + 5);
    int first = int(last_move.w);
    if (first == 0) return offset;
    // A move made since the last update has taken no time yet. The youngest follow it, or a gap would open.
    offset -= last_move.xyz * saturate(seconds / instance.rate / 0.05);
    vec4 lead = texelFetch(instances, first);
    float earlier = seconds / instance.rate - lead.w;
    if (earlier < 0.0) return offset + lead.xyz * (seconds / instance.rate / lead.w);
    int corner = 1;
    for (int stride = PATH_TEXELS / 2; stride > 0; stride /= 2) {
        int next = min(corner + stride, PATH_TEXELS - 2);
        if (texelFetch(instances, first + next).w <= earlier) corner = next;
    }
    vec4 newer = texelFetch(instances, first + corner), older = texelFetch(instances, first + corner + 1);
    return offset + lead.xyz + mix(newer.xyz, older.xyz, saturate((earlier - newer.w) / max(older.w - newer.w, 1e-9)));
}

// Moves it along the scene's up, by a length in the effect's units.
void lift_instance(inout Instance instance, float lift) {
    instance.origin += frame.up * lift * instance.size;
    instance.height = max(instance.height + lift * instance.size, 0.0);
}

// A mesh's normal in the world. The cofactors keep it perpendicular under an uneven scale.
vec3 stretch_normal(Instance instance, vec3 normal) {
    mat3 m = instance.stretch / instance.size;
    return safe_normalize(mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])) * normal);
}
