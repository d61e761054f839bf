// The bank of dust that rolls along behind the front.
#include "front.glsl"
#include "lib/depth.glsl"
#include "lib/puff.glsl"

// 1 if the game has a surface at this place or hides it, and 0 if the camera sees on past it.
float has_ground(vec3 place, vec3 up, float tolerance) {
    vec2 pixel = pixel_of(place);
    vec2 seen = clamp(pixel, frame.region.xy, frame.region.zw - 0.5);
    float depth = texelFetch(soft_depth, soft_texel(seen), 0).r;
    return depth < frame.far ? ease(2.0 * tolerance, tolerance, dot(place - position_at(seen, depth), up)) : 0.0;
}

void main() {
    Instance instance = load_instance();
    Params params = load_params(instance.part);
    Front front = front_of(instance, params);
    int index = gl_VertexID >> 2;
    uint seed = reseed(instance.seed, index);
    vec3 luck = random3(seed), up = instance.axes[1];

    // A level blast a little above the scene's ground raises its dust down there, once the front arrives.
    bool is_above = instance.height < 0.4 * params.radius * instance.size && dot(up, frame.up) > 0.99;
    float drop = is_above ? instance.height : 0.0;
    float reach = sqrt(max(square(front.radius) - drop * drop, 0.0));
    float size = reach * max(0.36 * front.width, 0.07) * (0.55 + 0.75 * luck.x * luck.x);
    float angle = TAU * (float(index) + luck.y) / float(PUFFS);
    vec3 outward = instance.axes * vec3(cos(angle), 0.0, sin(angle));
    vec3 foot = instance.origin - drop * up + outward * (reach - size) * (1.0 - 0.45 * front.width * luck.z);

    Puff puff;
    puff.seed = reseed(seed, 1);
    puff.center = foot + up * size * (0.35 + 0.4 * front.phase);
    puff.radius = size;
    puff.phase = mix(0.25, 1.0, saturate(front.phase * (1.0 + 0.3 * luck.z)));
    puff.roll = cross(up, outward) * 2.5 * front.radius / (params.radius * instance.size);
    puff.opacity = params.dust * front.strength * has_ground(foot, up, 0.1 * front.radius);
    puff.color = params.dust_color;
    puff.sunlit = 0.85;
    puff.fire = params.color * params.intensity;
    puff.heat = -0.2 - 5.0 * front.phase;
    gl_Position = instance.alive ? place_puff(puff) : no_puff();
}
