"""Assembles the GLSL of every program. Needs no GL, so that a validator can check them all."""

from pyrofx_scene.effects.component import Component
from pyrofx_scene.effects.plan import PLACEMENT_FLOATS
from pyrofx_scene.gpu.source import ShaderFile, Source
from pyrofx_scene.render.registry import Draw, Stage, registered

EffectKey = tuple[type[Component], Draw, Stage]


def stages_of(draw: Draw) -> tuple[Stage, ...]:
    """The stages in which a draw runs."""
    if draw.stage is Stage.GLOW:
        return Stage.GLOW, Stage.BARE_GLOW
    return (Stage.COVER, Stage.SOFT) if draw.stage is Stage.SOFT and draw.hides else (draw.stage,)


def effect_keys() -> list[EffectKey]:
    """What names each program of each registered effect."""
    return [(kind, draw, stage) for kind, draws in registered().items() for draw in draws for stage in stages_of(draw)]


def effect_sources(component: type[Component], draw: Draw, stage: Stage) -> tuple[Source, Source]:
    """The vertex and fragment shader of one draw in one stage."""
    defines, generated = (f"STAGE_{stage.name}", *draw.defines), {"params.glsl": _params(component)}
    return (
        Source(*defines, generated=generated).add_file(draw.vertex),
        Source("FRAGMENT", *defines, generated=generated).add_file(draw.fragment),
    )


def screen_sources(fragment: ShaderFile, *defines: str) -> tuple[Source, Source]:
    """The shaders of a pass that fills its viewport with one triangle."""
    return Source().add_file("compositor/screen.vert"), Source("FRAGMENT", *defines).add_file(fragment)


def _params(component: type[Component]) -> str:
    """A `Params` struct with the component's parameters, and the function that reads one from a part's record."""
    fields, values, at = [], [], PLACEMENT_FLOATS
    for name, param in component.params().items():
        if param.glsl_type:
            width = 3 if param.glsl_type == "vec3" else 1
            numbers = ", ".join(f"part_texel(part, {index // 4})[{index % 4}]" for index in range(at, at + width))
            fields.append(f"{param.glsl_type} {name};")
            values.append(f"{param.glsl_type}({numbers})")
            at += width
    return (
        f"struct Params {{ {' '.join(fields) or 'float unused;'} }};\n"
        f"Params load_params(int part) {{ return Params({', '.join(values) or '0.0'}); }}"
    )
