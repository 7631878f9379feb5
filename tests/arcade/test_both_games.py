"""What holds of both cartridges, and of the pilot on them. The full figures are in the benchmark."""

import io
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dave.pilot.deciders import Random, Rules
from dave.pilot.headless import Delay
from dave.pilot.loop import Policy
from dave.play.cartridges import load_cartridge
from engine_bridge import DamagedSave, Refused
from tests.support.pilot import replayed, report, series

DELAY = Delay(80, 300)
INPUTS = {
    "crossing": st.tuples(st.just("hop"), st.fixed_dictionaries({"direction": st.integers(-1, 4)})),
    "dash": st.one_of(
        st.tuples(st.just("act"), st.fixed_dictionaries({"action": st.integers(-1, 7)})),
        st.tuples(st.just("steer"), st.fixed_dictionaries({"heading": st.integers(-2, 2), "run": st.integers(0, 1)})),
        st.tuples(st.just("jump"), st.just({})),
    ),
}
both = pytest.mark.parametrize("name", INPUTS)


@both
@settings(max_examples=30)
@given(seed=st.integers(0, 2**31 - 1), data=st.data())
def test_saving_loading_looking_and_refusals_change_nothing(name, seed, data):
    cartridge = load_cartridge(name)
    with cartridge.start(seed=seed) as straight, cartridge.start(seed=0) as restored:
        restored.load(straight.save())
        for (command, args), ticks in data.draw(st.lists(st.tuples(INPUTS[name], st.integers(0, 40)), min_size=15)):
            restored.load(restored.save())
            restored.query("forecast", earliest=0, latest=9, step=3)
            with suppress(Refused):
                restored.input(command, **args)
                straight.input(command, **args)
            straight.tick(ticks)
            assert restored.frame(ticks) == straight.frame()
        assert restored.state_hash() == straight.state_hash()


@both
def test_a_damaged_save_is_refused_and_the_game_kept(name):
    with load_cartridge(name).start(seed=1) as game:
        save = game.save()
        with pytest.raises(DamagedSave):
            game.load(save[:-5] + b"\x07" + save[-4:])
        assert game.save() == save


@both
@pytest.mark.parametrize("decider", [Rules(), Random()], ids=["rules", "random"])
async def test_every_run_replays_to_its_state_hash(name, decider):
    log = io.BytesIO()
    results = await series(name, range(1, 3), delay=DELAY, seconds=20).play(decider, log)
    assert [(game.matches, game.state_hash) for game in replayed(log.getvalue().decode())] == [
        (True, result.state_hash) for result in results
    ]


async def test_in_crossing_the_window_beats_the_mean_and_random_fills_no_pad():
    seeds = range(1, 9)
    window = await report(series("crossing", seeds, delay=DELAY), Rules())
    mean = await report(series("crossing", seeds, delay=DELAY, policy=Policy(planning="mean")), Rules())
    chance = await report(series("crossing", seeds, delay=DELAY), Random())
    assert window["pads_per_minute"] >= 8
    assert window["deaths"] < mean["deaths"]
    assert (chance["pads"], chance["illegal_moves"], window["illegal_moves"]) == (0, 0, 0)


@pytest.mark.parametrize("delay", [None, DELAY])
async def test_the_rules_clear_dash(delay):
    figures = await report(series("dash", range(1, 9), delay=delay), Rules())
    assert (figures["wins"], figures["illegal_moves"], figures["decided_by"]) == (8, 0, {"rules": 1})
    assert 10 < figures["seconds_to_goal"] < 20
