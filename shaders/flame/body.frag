// Marches through one flame. Fire glows mostly in a thin sheet where fuel meets air, which no affordable step would
// resolve, so each step adds the exact integral of the glow for fuel that changes evenly along it.
#include "body.glsl"
#include "fire.glsl"
#include "lib/gradient.glsl"
#include "lib/noise.glsl"
#include "lib/part.glsl"
#include "lib/soft.glsl"

const float SHEET = 0.07;
const vec3 CLEAR_BLUE = vec3(0.015, 0.09, 0.45);

float fuel_at(vec3 at) {
    vec3 tile = vec3(at.x, risen(at.y), at.z) * grain.xyx;
    vec3 bend = textureLod(noise_volume, tile * vec3(0.6, 1.4, 0.6) + sway.xyz, grain.z).gba - 0.5;
    vec3 bent = at + bend.xzy * vec3(1.0, 0.3 * at.y, 1.0) * sway.w * unrest(at.y);
    tile = vec3(bent.xz * grain.x * (0.85 + finish.x * at.y), tile.y + 0.15 * bend.z).xzy;
    vec2 noise = textureLod(noise_volume, tile + scroll.xyz, grain.z).gb - 0.5;
    float girth = length(vec3(bent.xz * (1.0 + 0.3 * at.y), min(at.y, 0.0) * form.x));
    float fuel = torn(teardrop(girth * mix(1.0, girth, form.z), bent.y), noise.x, noise.y, at.y, form.y) - form.w;
    // Whatever the noise does, the fire ends before the bounds do.
    return min(fuel, min(3.0 * (TOP - at.y), 3.0 * (look.w - length(at.xz))) - look.x);
}

// The integral of the glow over fuel, from none to `fuel`. The outline is softened by the width of a texel.
float glow_up_to(float fuel) {
    float soft = clamp(fuel + look.x, 0.0, 2.0 * look.x);
    float inside = soft * soft * (0.25 / look.x) + max(fuel - look.x, 0.0);
    return inside * (0.12 + 0.3 * inside + 4.0 * SHEET / (inside + SHEET));
}

// Where a ray enters and leaves the cylinder around the flame.
vec2 bounds_span(vec3 origin, vec3 direction) {
    float pace = max(dot(direction.xz, direction.xz), 1e-8);
    float nearest = -dot(origin.xz, direction.xz) / pace;
    vec2 miss = origin.xz + direction.xz * nearest;
    float chord = sqrt(max(look.w * look.w - dot(miss, miss), 0.0) / pace);
    vec2 caps = (vec2(-BOTTOM / form.x, TOP) - origin.y) / (abs(direction.y) < 1e-6 ? 1e-6 : direction.y);
    return vec2(max(nearest - chord, min(caps.x, caps.y)), min(nearest + chord, max(caps.x, caps.y)));
}

void main() {
    Ray ray = ray_through(this_pixel());
    mat3x4 to_space = mat3x4(to_flame[0], to_flame[1], to_flame[2]);
    vec3 origin = vec4(ray.origin, 1.0) * to_space, direction = vec4(ray.direction, 0.0) * to_space;
    vec3 metric = vec3(1.0, finish.y, 1.0);
    float depth_per_unit = 1.0 / length(direction * metric);
    direction *= depth_per_unit;

    // Steps are counted from where the ray passes closest to the axis, so that none steps over a thin tip.
    vec3 weights = vec3(1.0, 0.3, 1.0) * direction;
    float middle = dot(vec3(0.0, 0.3, 0.0) - origin, weights) / dot(direction, weights);
    origin += direction * middle;
    float wall = farthest_seen() / depth_per_unit - middle;
    vec2 span = bounds_span(origin, direction);
    float lens = frame.near / depth_per_unit - middle, first = max(span.x, lens), last = min(span.y, wall);
    if (first >= last) discard;

    float stride = grain.w, thickness = look.y * stride;
    float before = -1.0, glow_before = 0.0, through = 1.0;
    vec3 sums = vec3(0.0);  // of temperature, height and distance, each weighted by what is seen of it
    for (float along = stride * ceil(first / stride); along < last + stride; along += stride) {
        vec3 at = origin + direction * along;
        float fuel = fuel_at(at), glow = glow_up_to(fuel), change = fuel - before;
        float amount = thickness * (glow - glow_before) * change / (change * change + 1e-10);
        // It thins out toward the tips, under the belly, and as it nears a surface or the camera.
        float room = min(wall - along + 0.4 * stride, along - lens - stride);
        amount *= (1.0 - 0.3 * at.y) * saturate(0.9 + 0.75 * at.y * form.x) * saturate(2.5 * room);
        float seen = through * amount / (1.0 + amount);
        sums += seen * vec3(temperature(max(fuel, before), at.y), at.y, along);
        through -= seen;
        before = fuel;
        glow_before = glow;
    }
    if (through > 0.999) discard;
    sums /= 1.0 - through;

    int part = int(scroll.w);
    Params params = load_params(part);
    float heat = heat_of(sums.x, through);
    vec4 color = gradient(part, 1.0 - heat);
    float blue = ease(1.3, -0.9, sums.y * form.x + 1.0 - 2.0 * params.blue_base + 1.5 * through - 0.6) * saturate(4.0 * params.blue_base);
    // Dimming the yellow before the blue comes in keeps the two from mixing to purple.
    vec3 light = (radiance(color.rgb, heat) * (1.0 - blue) * square(1.0 - blue) + CLEAR_BLUE * blue) * params.intensity;
    float cover = opacity_of(through) * color.a * (1.0 - 0.6 * blue) * finish.z, alpha = cover * params.opacity;
    float depth = (middle + sums.z) * depth_per_unit;
    write_soft(Soft(light * alpha, light * (cover - alpha), alpha, depth, 0.5 * look.z, 0.0, 0.5));
}
