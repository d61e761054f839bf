// Small functions that every shader may use.

const float PI = 3.14159265;
const float TAU = 6.28318531;

float saturate(float x) { return clamp(x, 0.0, 1.0); }
float square(float x) { return x * x; }
float max3(vec3 v) { return max(v.x, max(v.y, v.z)); }

// 0 at `from` and 1 at `to`, in either order. GLSL leaves smoothstep undefined for falling edges.
float ramp(float from, float to, float x) { return saturate((x - from) / (to - from)); }

float ease(float from, float to, float x) {
    float t = ramp(from, to, x);
    return t * t * (3.0 - 2.0 * t);
}

vec3 safe_normalize(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-36)); }

// About a unit axis, anticlockwise.
vec3 turned(vec3 v, vec3 axis, float angle) {
    return mix(axis * dot(axis, v), v, cos(angle)) + cross(axis, v) * sin(angle);
}

// Where a ray with a unit direction enters and leaves a sphere. The two are equal if it misses.
vec2 sphere_span(vec3 origin, vec3 direction, vec3 center, float radius) {
    float middle = dot(center - origin, direction);
    vec3 miss = (origin + direction * middle - center) / radius;
    float half_chord = radius * sqrt(max(1.0 - dot(miss, miss), 0.0));
    return vec2(middle - half_chord, middle + half_chord);
}
