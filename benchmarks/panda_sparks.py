"""Times Panda3D's particles in a process of their own: `python -m benchmarks.panda_sparks EMITTERS COUNT`.

They are blended streaks under gravity and drag, as in `benchmarks.peers`. It prints JSON.
"""

import json
import statistics
import sys
import time
from random import Random

import numpy as np
from direct.particles.Particles import Particles
from direct.showbase.ShowBase import ShowBase
from panda3d.core import loadPrcFileData
from panda3d.physics import BaseParticleEmitter, BaseParticleRenderer, ForceNode, LinearFrictionForce, LinearVectorForce

from benchmarks import peer_scene as shared

WARM_FRAMES, FRAMES = 18, 12


def add_emitter(base: ShowBase, count: int, place: tuple[float, float, float], scale: float) -> None:
    particles = Particles(poolSize=count)
    particles.setFactory("PointParticleFactory")
    particles.setRenderer("LineParticleRenderer")
    particles.setEmitter("SphereVolumeEmitter")
    particles.setBirthRate(1000)
    particles.setLitterSize(count)
    particles.factory.setLifespanBase(shared.LIFETIME)
    particles.renderer.setAlphaMode(BaseParticleRenderer.PRALPHAOUT)
    particles.renderer.setHeadColor((1, 0.8, 0.4, 1))
    particles.renderer.setTailColor((1, 0.3, 0, 1))
    particles.emitter.setEmissionType(BaseParticleEmitter.ETRADIATE)
    particles.emitter.setRadius(0.05 * scale)
    particles.emitter.setAmplitude(0.6 * shared.SPEED * scale)
    particles.emitter.setAmplitudeSpread(0.4 * shared.SPEED * scale)
    particles.nodePath.reparentTo(base.render)
    particles.nodePath.setPos(place[0], -place[2], place[1])
    particles.setRenderParent(base.render.node())
    particles.enable()
    particles.induceLabor()


def main(emitters: int, count: int) -> None:
    loadPrcFileData("", "load-display p3headlessgl\nwindow-type offscreen\naudio-library-name null\nnotify-level fatal")
    loadPrcFileData("", "win-size {} {}".format(*shared.SIZE))
    base = ShowBase()
    base.setBackgroundColor(0, 0, 0, 1)
    base.enableParticles()
    base.camLens.setMinFov(shared.FIELD_OF_VIEW)
    base.cam.setPos(0, -shared.DISTANCE, 0)
    forces = ForceNode("forces")
    base.render.attachNewNode(forces)
    for force in (LinearVectorForce(0, 0, -shared.GRAVITY), LinearFrictionForce(shared.DRAG)):
        forces.addForce(force)
        base.physicsMgr.addLinearForce(force)
    for place, scale in shared.places(emitters, Random(1)):
        add_emitter(base, count, place, scale)
    steps, frames = [], []
    for _ in range(WARM_FRAMES + FRAMES):
        start = time.perf_counter()
        base.particleMgr.doParticles(shared.STEP)
        base.physicsMgr.doPhysics(shared.STEP)
        steps.append(1e3 * (time.perf_counter() - start))
        base.graphicsEngine.renderFrame()
        picture = base.win.getScreenshot()
        frames.append(1e3 * (time.perf_counter() - start))
    pixels = np.frombuffer(picture.getRamImageAs("RGB"), np.uint8).reshape(-1, 3)
    result = {
        "step": statistics.median(steps[WARM_FRAMES:]),
        "frame": statistics.median(frames[WARM_FRAMES:]),
        "coverage": shared.coverage(pixels),
    }
    print(json.dumps(result))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
