// One triangle for each spark, drawn around an ellipse that runs from where it just was to where it is.
#include "lib/ballistics.glsl"
#include "lib/cover.glsl"
#include "lib/display.glsl"
#include "lib/emitter.glsl"
#include "lib/gradient.glsl"

out vec3 streak;  // a point on the unit disc that stands for the ellipse, with the head at y = 1; and depth
out vec3 shown;

// Half the width of the thinnest streak, in pixels. Any thinner, and it would flicker as it crosses them.
const float THINNEST = 1.35;

void main() {
    int index = gl_VertexID / 3, corner = gl_VertexID - 3 * index;
    Instance instance = load_instance();
    Params params = load_params(instance.part);
    lift_instance(instance, params.lift);
    if (instance.calm && params.duration == 0.0) {  // a dense, glittering burst is a flash too
        instance.detail *= 0.5;
        params.twinkle *= 0.3;
    }
    Particle spark = emit(instance, index, params.count, params.lifetime, params.duration);
    vec3 aim = random3(spark.seed), luck = random3(reseed(spark.seed, 1)), start = random3(reseed(spark.seed, 2));
    float life = params.lifetime * (1.0 - 0.9 * params.variation * luck.x * (2.0 - luck.x));
    float phase = spark.age / life;
    gl_Position = NOWHERE;
    streak = shown = vec3(0.0);
    if (!spark.born || phase >= 1.0) return;

    vec3 launch = launch_direction(instance, aim.xy, params.cone, params.flatten);
    launch *= params.speed * (1.0 - params.variation * aim.z);
    vec3 offset = params.radius * ball_point(start);
    offset.y = max(offset.y, -spark.height);
    float bounce = params.bounce * (1.0 - 0.5 * luck.y);
    Flight flight = fly(launch, spark.height + offset.y, params.gravity, params.drag, bounce, spark.age);
    offset += flight.offset;
    if (params.turbulence > 0.0) {
        vec3 rates = (3.0 + 6.0 * start.zxy) / params.lifetime, angles = rates * flight.airborne + TAU * aim.yzx;
        float spread = 0.57 * params.turbulence / params.lifetime;
        offset += spread * flight.airborne * sin(angles);
        offset.y = max(offset.y, -spark.height);
        if (flight.airborne == spark.age) flight.velocity += spread * (sin(angles) + spark.age * rates * cos(angles));
    }
    float carried = coast(params.drag, flight.airborne);
    vec3 head = spark.origin + upright() * offset * instance.size + frame.wind * (flight.airborne - carried);
    vec3 velocity = upright() * flight.velocity * instance.size;
    if (flight.airborne == spark.age) velocity += frame.wind * params.drag * carried;
    vec3 tail = head - velocity * min(params.streak, spark.age);

    // Most sparks are fine, and a few are fat.
    float width = params.size * instance.size * (0.45 + 1.3 * luck.z * luck.z * luck.z) * (1.0 - 0.4 * phase);
    vec2 depths = vec2(depth_of(head), depth_of(tail));
    float clearance = min(depths.x, depths.y) - frame.near;
    if (clearance <= 0.0) return;
    vec2 head_pixel = pixel_of(head), path = head_pixel - pixel_of(tail);
    float pixel = pixel_size(depths.x), wanted = width / pixel, radius = max(wanted, THINNEST);
    float half_path = 0.5 * length(path);
    vec2 along = half_path > 1e-3 ? 0.5 * path / half_path : vec2(0.0, 1.0);
    vec2 point = corner == 2 ? vec2(0.0, -2.0) : vec2(corner == 0 ? -1.732 : 1.732, 1.0);
    vec2 at = head_pixel + along * (point.y * (half_path + radius) - half_path)
        + vec2(along.y, -along.x) * point.x * radius;
    // A spark that lies on the ground must not sink into it.
    float depth = corner == 2 ? depths.y : depths.x;
    streak = vec3(point, max(depth - 4.0 * radius * pixel, frame.near * 1.001));
    vec4 clip = to_clip(position_at(at, streak.z));
    gl_Position = clip / clip.w;

    float glitter = cycle(spark.age, 5.0 + 9.0 * start.x) + start.y;
    glitter = mix(1.0, 3.0 * square(square(2.0 * fract(glitter) - 1.0)), params.twinkle * ramp(0.0, 0.25, phase));
    vec4 color = gradient(instance.part, phase + (corner == 2 ? 0.3 : 0.0) + 0.2 * (0.5 - luck.z));
    vec3 light = color.rgb * params.intensity * glitter * (0.8 + 2.2 * square(1.0 - phase));
    // One that is drawn wider than it is must be fainter, though not so much that far sparks are lost.
    float coverage = min(1.5 * sqrt(wanted / radius), 1.0) * min(glitter, 1.0) * color.a * spark.fade
        * ramp(1.0, 0.75, phase) * ramp(0.0, 20.0 * width, clearance);
    shown = display_glow(light).rgb * coverage * transmittance(head_pixel, depths.x);
}
