"""What `Sparks` and `Smoke` share: the schedule and batching of shaders/lib/emitter.glsl."""

from pyrofx_scene.effects.component import Profile

_SIGNIFICANT_BITS = 4
_BURST_LINGER = 0.5


def slots(count: int) -> int:
    """The count rounded up by at most an eighth, so that emitters of similar counts share one shape and one draw."""
    shift = max(count.bit_length() - _SIGNIFICANT_BITS, 0)
    return -(-count >> shift) << shift


def emitter_profile(count: int, lifetime: float, duration: float, radius: float) -> Profile:
    """A stopped burst fades; a stopped stream lets its particles end."""
    return Profile(
        duration + lifetime,
        radius,
        linger=lifetime if duration else min(lifetime, _BURST_LINGER),
        trail=lifetime if duration else 0.0,
        variant=slots(count),
    )
