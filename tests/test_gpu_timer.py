import gc

import pyrofx_scene as fx


def test_each_block_is_measured_once_and_in_order(game, scene):
    from pyrofx_scene.gpu.timer import GpuTimer

    scene.spawn(fx.Fireball(), seed=1).age = 0.4
    timer = GpuTimer()
    with timer:
        game.frame(scene)
    assert len(timer.collect(wait=True)) == 1

    with timer:
        game.frame(scene)
    with timer:
        pass
    drawing, idle = timer.collect(wait=True)
    assert drawing > idle >= 0
    assert timer.collect() == []


def test_results_arrive_without_waiting_once_the_gpu_is_done(gl, game):
    from pyrofx_scene.gpu.timer import GpuTimer

    timer = GpuTimer()
    with timer:
        game.frame()
    gl.glFinish()
    assert len(timer.collect()) == 1


def test_dropping_a_timer_frees_its_queries(gl):
    from pyrofx_scene.gpu.timer import GpuTimer

    with GpuTimer() as timer:
        (query,) = timer._pending
    assert gl.glIsQuery(query)
    del timer
    gc.collect()
    assert not gl.glIsQuery(query)
