// Endless animation runs on a clock that wraps, so that float32 is as exact after a week as in the first minute.

const float CLOCK_PERIOD = 256.0;

// The nearest rate, in cycles a second, that fits the clock's period a whole number of times.
float looping_rate(float rate) { return round(rate * CLOCK_PERIOD) / CLOCK_PERIOD; }

// Runs from 0 to 1 about `rate` times a second, with no jump where the clock wraps.
float cycle(float clock, float rate) { return fract(clock * looping_rate(rate)); }
