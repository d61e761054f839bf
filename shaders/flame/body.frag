// Marches through one flame. Fire glows mostly in a thin sheet where fuel meets air, which no affordable step would
// resolve, so each step adds the exact integral of the glow for fuel that changes evenly along it.
#include "body.glsl"
#include "fire.glsl"
#include "lib/gradient.glsl"
#include "lib/noise.glsl"
#include "lib/part.glsl"
#include "lib/soft.glsl"

const float SHEET = 0.1;
const vec3 CLEAR_BLUE = vec3(0.03, 0.1, 0.7);

float fuel_at(vec3 at, float lod) {
    vec3 tile = vec3(at.x, risen(at.y), at.z) * grain.xyx;
    vec3 bend = textureLod(noise_volume, tile * vec3(0.4, 0.7, 0.4) + sway.xyz, lod - 0.5).gba - 0.5;
    vec2 across = at.xz + bend.xy * sway.w * unrest(at.y);
    tile = vec3(across * grain.x, tile.y + 0.1 * bend.z).xzy;
    float noise = textureLod(noise_volume, tile + scroll.xyz, lod).g - 0.5;
    float girth = length(vec3(across, min(at.y, 0.0) / form.x));
    girth *= mix(1.0, girth, form.z);
    return torn(teardrop(girth, at.y) - 0.25 * form.z, noise * form.y, at.y) - form.w;
}

// The integral of the glow over fuel from none to `fuel`.
float glow_up_to(float fuel) {
    float soft = clamp(fuel + look.x, 0.0, 2.0 * look.x);
    float inside = soft * soft * (0.25 / look.x) + max(fuel - look.x, 0.0);
    return inside * (0.6 + 3.0 * SHEET / (inside + SHEET));
}

void main() {
    Ray ray = ray_through(this_pixel());
    mat3x4 to_space = mat3x4(to_flame[0], to_flame[1], to_flame[2]);
    vec3 origin = vec4(ray.origin, 1.0) * to_space, direction = vec4(ray.direction, 0.0) * to_space;

    // Distances along the ray are depths, counted from where it passes closest to the axis.
    vec3 weights = vec3(1.0, 0.3, 1.0) * direction;
    float middle = dot(vec3(0.0, 0.3, 0.0) - origin, weights) / dot(direction, weights);
    origin += direction * middle;
    float pace = max(dot(direction.xz, direction.xz) * look.z * look.z, 1e-8) / (look.z * look.z);
    float nearest = -dot(origin.xz, direction.xz) / pace;
    vec2 miss = origin.xz + direction.xz * nearest;
    float chord = sqrt(max(look.w * look.w - dot(miss, miss), 0.0) / pace);
    vec2 caps = (vec2(-1.25 * form.x, TOP) - origin.y) / (direction.y + 1e-9 / look.z);
    float wall = farthest_seen() - middle;
    float first = max(max(nearest - chord, min(caps.x, caps.y)), frame.near - middle);
    float last = min(min(nearest + chord, max(caps.x, caps.y)), wall);
    if (first >= last) discard;

    float stride = grain.w / length(direction * vec3(1.0, 2.0, 1.0));
    float lod = max(log2(grain.z * NOISE_VOLUME_TEXELS), 0.0);
    float thickness = look.y * stride * length(ray.direction) / look.z, contact = 4.0 / look.z;
    float before = -1.0, glow_before = 0.0, through = 1.0;
    vec3 sums = vec3(0.0);  // of heat, height and depth, each weighted by what is seen of it
    for (float along = stride * ceil(first / stride); along < last + stride; along += stride) {
        vec3 at = origin + direction * along;
        float fuel = fuel_at(at, lod);
        fuel = min(fuel, min(4.0 * (TOP - at.y), 2.0 * (look.w - length(at.xz))) - look.x);
        float glow = glow_up_to(fuel), change = fuel - before;
        float mean = (glow - glow_before) * change / (change * change + 1e-9);
        float amount = mean * thickness * saturate((wall - along + 0.5 * stride) * contact);
        float seen = through * amount / (1.0 + amount);
        sums += seen * vec3(temperature(max(fuel, before), at.y), at.y, along);
        through -= seen;
        before = fuel;
        glow_before = glow;
    }
    float cover = 1.0 - through;
    if (cover < 0.002) discard;
    sums /= cover;

    int part = int(scroll.w);
    Params params = load_params(part);
    float heat = sums.x * (0.45 + 0.65 * cover);
    vec4 color = gradient(part, 1.0 - heat);
    float blue = ease(0.05, -0.25, sums.y + form.x * 0.5 - 0.3 * params.blue_base) * saturate(4.0 * params.blue_base);
    vec3 light = mix(radiance(color.rgb, heat), CLEAR_BLUE, blue) * params.intensity;
    cover = ease(-0.15, 0.8, cover) * saturate(cover * 8.0) * color.a * (1.0 - 0.6 * blue);
    float alpha = cover * params.opacity;
    write_soft(Soft(light * alpha, light * (cover - alpha), alpha, middle + sums.z, 0.5 * look.z, 0.0, 0.5));
}
