"""Outcomes measured in dnartz/PvZ-Emulator over 1,000 seeds, each with the tolerance that its mean is held to here."""

from functools import partial
from statistics import mean

import pytest
from pytest import approx

from tests.support.lawn import (
    BYSTANDER,
    damage,
    dummy,
    held,
    look,
    plant,
    plants,
    reaches,
    stage,
    until,
    zombie,
    zombies,
)


def average(outcome, seeds=200):
    return mean(outcome(seed) for seed in range(1, seeds + 1))


def finished(seed, ticks=30_000, **scenario):
    game = stage(seed=seed, **scenario)
    game.tick(ticks)
    return game


@pytest.mark.parametrize(
    ("shooter", "kind", "shots"),
    [
        ("peashooter", "basic", 10),
        ("peashooter", "cone", 28),
        ("peashooter", "bucket", 65),
        ("peashooter", "pole", 17),
        ("peashooter", "newspaper", 17),
        ("peashooter", "door", 65),
        ("peashooter", "football", 80),
        ("peashooter", "ladder", 42),
        ("fume_shroom", "door", 10),
        ("cabbage_pult", "door", 5),
        ("melon_pult", "bucket", 17),
    ],
)
def test_shots_to_beat_a_zombie(shooter, kind, shots):
    for seed in range(1, 6):
        game = stage([(shooter, 0)], [held(kind, 300 if shooter == "fume_shroom" else 700)], seed, scene="night")
        seen = set()
        while game.tick(100) == "running":
            seen.add((zombie(game)["health"], zombie(game)["armor"]))
        fresh = zombie(stage(zombies=[kind]))
        seen.add((zombie(game)["health"], zombie(game)["armor"]))
        assert look(game)["outcome"] == "won"
        assert len(seen - {(fresh["health"], fresh["armor"])}) == shots


@pytest.mark.parametrize(
    ("walker", "scene", "ticks"),
    [
        ("basic", "day", 6342),
        ({"kind": "basic", "chilled": True}, "day", 12682),
        ("flag", "day", 4164),
        ("pole", "day", 3170),
        ("football", "day", 2987),
        ("pogo", "day", 2002),
        ("zomboni", "day", 8011),
        ("snorkel", "pool", 4157),
        ("dolphin", "pool", 1440),
    ],
)
def test_ticks_to_cross_an_empty_lawn(walker, scene, ticks):
    def crossing(seed):
        end = look(finished(seed, zombies=[walker], scene=scene))
        assert end["outcome"] == "lost"
        return end["ticks"]

    assert average(crossing, 100) == approx(ticks, rel=0.05)


@pytest.mark.parametrize(
    ("meal", "chilled", "ticks", "tolerance"),
    [
        ("sunflower", False, 296, 8),
        ("wall_nut", False, 3996, 8),
        ("tall_nut", False, 7996, 8),
        ("wall_nut", True, 7992, 16),
    ],
)
def test_ticks_to_eat_a_plant(meal, chilled, ticks, tolerance):
    game = stage([(meal, 4)], [{"kind": "basic", "chilled": chilled}])
    first_bite = reaches(game, "eating")["since"]
    game.tick(first_bite + ticks - tolerance - look(game)["ticks"])
    assert plants(game) == [meal]
    game.tick(2 * tolerance)
    assert plants(game) == []


def test_where_the_first_bite_is_taken():
    first_bite = lambda seed: reaches(stage([("wall_nut", 4)], ["basic"], seed), "eating", step=1000)["x"]  # noqa: E731
    assert average(first_bite, 30) == approx(390, abs=3)


def test_ticks_to_a_sunflowers_first_sun():
    def first_sun(seed):
        game = stage([("sunflower", 0)], seed=seed, scene="night")
        game.tick(1300)
        assert look(game)["sun"] == 25
        return plant(game, "sunflower")["since"]

    assert average(first_sun, 400) == approx(782, rel=0.05)


@pytest.mark.parametrize(
    ("producers", "scene", "ticks", "sun", "tolerance"),
    [
        ([("sunflower", 0)], "night", 12_000, 125, 0),
        ([("sun_shroom", 0)], "night", 12_000, 75, 0),
        ([("sun_shroom", 0)], "night", 30_000, 262, 0.05),
        ([], "day", 12_000, 450, 0.03),
        ([], "day", 30_000, 980, 0.03),
    ],
)
def test_sun_produced(producers, scene, ticks, sun, tolerance):
    produced = average(lambda seed: look(finished(seed, ticks, plants=producers, scene=scene))["sun"], 100)
    assert produced == approx(sun, rel=tolerance)


@pytest.mark.parametrize(
    ("shooters", "kind", "least", "most"),
    [
        (["peashooter"], "basic", 99, 100),
        (["peashooter"], "cone", 90, 100),
        (["peashooter"], "bucket", 0, 1),
        (["peashooter", "peashooter"], "bucket", 46.7, 86.7),
        (["snow_pea"], "bucket", 46, 86),
    ],
)
def test_duels(shooters, kind, least, most):
    duel = partial(finished, plants=[(shooter, col) for col, shooter in enumerate(shooters)], zombies=[kind])
    assert least <= average(lambda seed: 100 * (look(duel(seed))["outcome"] == "won")) <= most


@pytest.mark.parametrize(
    ("row", "dealt"),
    [
        (["peashooter"], 828),
        (["repeater"], 1659),
        (["peashooter", "torchwood"], 1655),
        (["fume_shroom"], 832),
        (["cabbage_pult"], 798),
        (["melon_pult"], 1597),
    ],
)
def test_damage_in_a_minute(row, dealt):
    run = partial(
        finished, ticks=6000, plants=[(kind, col) for col, kind in enumerate(row)], zombies=[dummy(250)], scene="night"
    )
    assert average(lambda seed: damage(run(seed))[0], 100) == approx(dealt, rel=0.03)


@pytest.mark.parametrize(("col", "dealt"), [(3, 0), (4, 124)])
def test_peas_on_the_roof(col, dealt):
    run = partial(finished, ticks=1000, plants=[("peashooter", col)], zombies=[dummy()], scene="roof")
    assert average(lambda seed: damage(run(seed))[0], 50) == approx(dealt, rel=0.15)


def peashooter_beats_a_basic(seed):
    return look(finished(seed, plants=[("peashooter", 0)], zombies=["basic"]))["ticks"]


def headless_basic_dies(seed):
    return reaches(stage(zombies=[{"kind": "basic", "health": 70}, BYSTANDER], seed=seed), "dying", step=100)["since"]


def cherry_fuse(seed):
    return look(finished(seed, plants=[("cherry_bomb", 4)], zombies=[held(x=400)]))["ticks"]


def bombed_gargantuar(seed):
    return stage([("cherry_bomb", 7)], [{"kind": "gargantuar", "x": 650}], seed)


def gargantuar_health_after_a_cherry(seed):
    game = bombed_gargantuar(seed)
    game.tick(100)
    left = zombie(game)["health"]
    game.input("place_plant", plant="cherry_bomb", row=2, col=7)
    game.tick(100)
    assert zombie(game)["state"] == "burnt"
    return left


def imp_landing(seed):
    return reaches(bombed_gargantuar(seed), "walking", "imp")["x"]


def mine_arms(seed):
    mine = plant(finished(seed, 1700, plants=[("potato_mine", 0)]), "potato_mine")
    assert mine["state"] == "armed"
    return mine["since"]


def chomper_digests(seed):
    game = finished(seed, 500, plants=[("chomper", 4)], zombies=[{"kind": "basic", "x": 450}, BYSTANDER])
    chewing = plant(game, "chomper")
    game.tick(4500)
    assert (chewing["state"], plant(game, "chomper")["state"]) == ("chewing", "idle")
    return plant(game, "chomper")["since"] - chewing["since"]


def squash_lands(seed):
    game = stage([("squash", 4)], ["basic"], seed)
    until(game, lambda: plant(game, "squash")["state"] == "aiming", step=100)
    picked = plant(game, "squash")["since"]
    assert game.tick(500) == "won"
    return look(game)["ticks"] - picked


def freeze_lasts(seed):
    return zombie(finished(seed, 100, plants=[("ice_shroom", 0)], zombies=["basic"], scene="night"))["stopped"]


def spikeweed_damage(seed):
    return 1100 - zombie(finished(seed, plants=[("spikeweed", 4)], zombies=["bucket"]))["armor"]


def pole_landing(seed):
    game = stage([("wall_nut", 4)], ["pole"], seed)
    reaches(game, "vaulting", step=100)
    return reaches(game, "walking", step=4)["x"]


def jack_explodes(seed):
    return look(finished(seed, zombies=["jack"]))["ticks"]


def digger_turns(seed):
    return reaches(stage(zombies=["digger"], seed=seed), "walking", step=200)["since"]


def bungee_lifts(seed):
    game = stage([("peashooter", 1, 1), ("wall_nut", 1)], [{"kind": "bungee", "x": 150}], seed, scene="roof")
    lifted = reaches(game, "lifting", step=50)["since"]
    assert "wall_nut" not in plants(game)
    return lifted


def catapult_kills(seed):
    game = finished(seed, 1500, plants=[("sunflower", 0)], zombies=["catapult"])
    assert zombies(game)
    return 1500 + until(game, lambda: not plants(game))


@pytest.mark.parametrize(
    ("outcome", "expected", "seeds"),
    [
        (peashooter_beats_a_basic, approx(1762, rel=0.05), 100),
        (headless_basic_dies, approx(348, rel=0.05), 100),
        (cherry_fuse, approx(100, abs=1), 3),
        (gargantuar_health_after_a_cherry, 1200, 3),
        (imp_landing, approx(178, abs=25), 30),
        (mine_arms, approx(1606, abs=10), 3),
        (chomper_digests, approx(4123, rel=0.03), 10),
        (squash_lands, approx(180, abs=5), 20),
        (freeze_lasts, approx(498, rel=0.03), 200),
        (spikeweed_damage, approx(104, rel=0.2), 100),
        (pole_landing, approx(291, abs=5), 10),
        (jack_explodes, approx(1855, rel=0.05), 300),
        (digger_turns, approx(1659, rel=0.05), 30),
        (bungee_lifts, approx(748, rel=0.03), 30),
        (catapult_kills, approx(2000, rel=0.05), 60),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_single_events(outcome, expected, seeds):
    assert average(outcome, seeds) == expected
