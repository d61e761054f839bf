// Flight under gravity and linear drag, with bounces on the ground plane, in closed form.
// Vectors are in upright axes, y up, and in any one unit of length. effects/ballistics.py bounds these paths.
#include "math.glsl"

// What is left of the speed along the ground after the first impact.
const float GROUND_GRIP = 0.6;
// Seconds of sliding after the last hop.
const float SKID = 0.15;

struct Flight {
    vec3 offset;     // from the launch point
    vec3 velocity;
    float airborne;  // seconds of the first arc so far; less than the time once it has landed
    float motion;    // runs with the time at first, and slows to a halt as it comes to rest: turn things by it
};

// How far a unit of speed carries against drag.
float coast(float drag, float time) {
    float x = drag * time;
    // The closed forms lose their digits when there is little drag.
    return x < 0.05 ? time * (1.0 - x * (0.5 - x / 6.0)) : (1.0 - exp(-x)) / drag;
}

// How far a unit of acceleration carries against drag.
float sink(float drag, float time) {
    float x = drag * time;
    return x < 0.1 ? time * time * (0.5 - x * (1.0 / 6.0 - x / 24.0)) : (time - coast(drag, time)) / drag;
}

Flight fly_free(vec3 launch, float gravity, float drag, float time) {
    float carried = coast(drag, time);
    Flight flight = Flight(launch * carried, launch * (1.0 - drag * carried), time, time);
    flight.offset.y -= gravity * sink(drag, time);
    flight.velocity.y -= gravity * carried;
    return flight;
}

// Newton's method, starting from the answer without drag.
float landing_time(float climb, float height, float gravity, float drag) {
    float impact = sqrt(climb * climb + 2.0 * gravity * height);
    float time = climb > 0.0 ? (climb + impact) / gravity : 2.0 * height / max(impact - climb, 1e-12);
    for (int attempt = 0; attempt < 4; attempt++) {
        Flight guess = fly_free(vec3(0.0, climb, 0.0), gravity, drag, time);
        time += (height + guess.offset.y) / max(-guess.velocity.y, 1e-6);
    }
    return time;
}

// `height` is that of the launch point above the ground. Each bounce keeps the share `bounce` of the upward speed.
// With negative gravity a thing floats up, and slides along the ground rather than bouncing.
Flight fly(vec3 launch, float height, float gravity, float drag, float bounce, float time) {
    Flight flight = fly_free(launch, gravity, drag, time);
    if (flight.offset.y >= -height) return flight;
    if (gravity < 0.0) {
        flight.offset.y = -height;
        flight.velocity.y = 0.0;
        return flight;
    }
    gravity = max(gravity, 1e-4);
    flight = fly_free(launch, gravity, drag, clamp(landing_time(launch.y, height, gravity, drag), 0.0, time));
    float since = time - flight.airborne;

    // The hops shorten in a geometric series, so all of them together take a finite time.
    bounce = clamp(bounce, 1e-3, 0.95);
    float rebound = max(-flight.velocity.y, 0.0) * bounce;
    float hopping = 2.0 * rebound / (gravity * (1.0 - bounce));
    vec2 hop = vec2(0.0);
    if (since < 0.999 * hopping) {
        float left = pow(bounce, floor(log(1.0 - since / hopping) / log(bounce)));
        float in_hop = max(since - hopping * (1.0 - left), 0.0), carried = coast(drag, in_hop);
        float mean_climb = rebound * left - 0.5 * gravity * in_hop;
        hop = vec2(carried * mean_climb, (1.0 - drag * carried) * mean_climb - 0.5 * gravity * carried);
    }

    float moving = min(since, hopping + SKID), pace = 1.0 - moving / (hopping + SKID);
    float braked = moving * (0.5 + 0.5 * pace), slid = coast(drag, braked);
    flight.offset += GROUND_GRIP * slid * flight.velocity;
    flight.velocity *= GROUND_GRIP * pace * (1.0 - drag * slid);
    flight.offset.y = max(hop.x, 0.0) - height;
    flight.velocity.y = hop.y;
    flight.motion += braked;
    return flight;
}
