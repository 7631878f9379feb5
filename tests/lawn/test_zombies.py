"""Each zombie's own rule. Their speeds are in test_oracle.py."""

from statistics import mean

import pytest

from tests.support.lawn import (
    BYSTANDER,
    frame,
    held,
    look,
    plant,
    plants,
    reaches,
    refusal,
    stage,
    until,
    zombie,
    zombies,
)  # fmt: skip


def test_a_headless_zombie_neither_bites_nor_starts_a_mower():
    game = stage(
        [("wall_nut", 0)], [{"kind": "basic", "x": x, "health": 89} for x in (70, 1)] + [BYSTANDER], mowers=True
    )
    assert game.tick(1000) == "running"
    assert (plant(game, "wall_nut")["health"], frame(game)["rows"][2]["mower"]) == (4000, "parked")


@pytest.mark.parametrize(
    ("scene", "kind"), [("day", "gargantuar"), ("day", "balloon"), ("pool", "snorkel"), ("roof", "zomboni")]
)
def test_a_mower_clears_its_whole_row_once(scene, kind):
    game = stage(zombies=[{"kind": kind, "x": 100}, held(x=740), BYSTANDER], scene=scene, mowers=True)
    game.tick(3000)
    assert (zombies(game), frame(game)["rows"][2]["mower"]) == ([], "gone")
    game.input("place_zombie", zombie="basic", row=2, x=100)
    assert game.tick(3000) == "lost"


def test_a_pole_vaults_only_the_first_plant():
    game = stage([("wall_nut", 6), ("wall_nut", 3)], ["pole"])
    reaches(game, "eating", step=100)
    assert [each["health"] < 4000 for each in look(game)["plants"]] == [True, False]


def test_a_newspaper_zombie_stands_and_then_runs():
    game = stage([("peashooter", 0)], ["newspaper"])
    shocked = reaches(game, "shocked")
    running = reaches(game, "walking")
    game.tick(100)
    assert running["since"] - shocked["since"] == pytest.approx(164, abs=4)
    assert running["x"] - zombie(game)["x"] == pytest.approx(43, abs=2)


def test_a_dancer_calls_four_backups_and_replaces_a_lost_one():
    game = stage(zombies=["dancer"])
    x = reaches(game, "summoning")["x"]
    assert sorted((each["row"], each["x"] - x) for each in zombies(game, "backup_dancer")) == [
        (1, 0),
        (2, -100),
        (2, 100),
        (3, 0),
    ]
    game.input("place_plant", plant="jalapeno", row=1, col=0)
    in_row_one = lambda: [each for each in zombies(game) if each["row"] == 1 and not each["beaten"]]  # noqa: E731
    until(game, lambda: not in_row_one())
    assert until(game, in_row_one) <= 1000


def test_a_troupe_halts_while_one_of_it_eats():
    game = stage([("tall_nut", 5, 1)], ["dancer"])
    reaches(game, "eating", step=100)
    game.tick(10)
    before = [each["x"] for each in zombies(game)]
    game.tick(1000)
    assert [each["x"] for each in zombies(game)] == before


def test_a_dancers_speed_over_a_whole_crossing():
    def speed(seed):
        game = stage(zombies=["dancer"], seed=seed)
        start = zombie(game)["x"]
        game.tick(20_000)
        return (start - zombie(game, "dancer")["x"]) / look(game)["ticks"]

    assert mean(map(speed, range(10))) == pytest.approx(0.154, rel=0.05)


@pytest.mark.parametrize(("shooter", "hurt"), [("repeater", False), ("cabbage_pult", True)])
def test_only_lobs_reach_a_submerged_snorkel(shooter, hurt):
    game = stage([(shooter, 0)], [{"kind": "snorkel", "x": 700}], scene="pool")
    game.tick(800)
    assert (zombie(game)["state"], zombie(game)["health"] < 270) == ("submerged", hurt)


def test_a_snorkel_is_open_while_it_eats():
    assert stage([("repeater", 0), ("wall_nut", 4)], ["snorkel"], scene="pool").tick(9000) == "won"


def test_a_zomboni_crushes_and_its_ice_outlasts_it():
    game = stage([("tall_nut", 7)], ["zomboni", BYSTANDER])
    game.tick(1500)
    assert plants(game) == []
    game.input("place_plant", plant="spikeweed", row=2, col=4)
    reaches(game, "dying")
    game.tick(2950)
    assert refusal(game, "place_plant", plant="wall_nut", row=2, col=7) == "cell_blocked"
    game.tick(50)
    assert refusal(game, "place_plant", plant="wall_nut", row=2, col=7) is None


def test_a_wrecked_vehicle_falls_apart_by_itself():
    assert stage(zombies=[{"kind": "zomboni", "health": 199}]).tick(600) == "won"


def test_a_bobsled_slides_on_ice_and_its_riders_walk_beyond():
    game = stage([("spikeweed", 4)], ["zomboni", BYSTANDER])
    reaches(game, "dying", step=100)
    game.input("place_zombie", zombie="bobsled", row=2)
    assert [each["x"] for each in zombies(game, "bobsled")] == [880, 930, 980, 1030]
    game.tick(500)
    assert [each["state"] for each in zombies(game)] == ["sliding"] * 4
    game.tick(500)
    assert [(each["state"], each["health"]) for each in zombies(game)] == [("walking", 270)] * 4


def test_a_dolphin_jumps_the_first_plant_and_eats_the_next():
    game = stage([("wall_nut", 5), ("lily_pad", 3)], ["dolphin"], scene="pool")
    assert not reaches(game, "eating")["gear"]
    assert plant(game, "wall_nut")["health"] == 4000


def test_a_jack_destroys_the_plants_around_it_unless_it_loses_its_head():
    garden = [("tall_nut", 4, row) for row in range(5)]
    game = stage(garden, [held("jack", 370), BYSTANDER])
    game.tick(2500)
    assert [each["row"] for each in look(game)["plants"]] == [0, 4]
    game = stage([*garden, ("repeater", 0), ("repeater", 1), ("repeater", 2)], [held("jack", 370), BYSTANDER])
    game.tick(2500)
    assert plants(game).count("tall_nut") == 5


def test_a_balloon_passes_over_plants_and_drowns_if_popped_over_water():
    game = stage([("tall_nut", 4)], ["balloon"])
    assert (game.tick(9000), plant(game, "tall_nut")["health"]) == ("lost", 8000)
    game = stage([("cactus", 0)], [{"kind": "balloon", "x": 500}], scene="pool")
    assert game.tick(400) == "won"


def test_a_digger_eats_from_behind_and_leaves_to_the_right():
    game = stage([("repeater", 2), ("wall_nut", 0)], ["digger"], mowers=True)
    assert reaches(game, "eating", step=100)["health"] == 270
    assert plant(game, "wall_nut")["health"] < 4000
    assert (stage(zombies=["digger"]).tick(20_000), frame(game)["rows"][2]["mower"]) == ("won", "parked")


def test_a_digger_without_its_pickaxe_surfaces_and_walks_left():
    assert stage([("magnet_shroom", 4, 1)], ["digger"], scene="night").tick(20_000) == "lost"


def test_a_pogo_bounces_over_every_plant():
    game = stage([("wall_nut", col) for col in (2, 3, 4)], ["pogo"])
    assert game.tick(9000) == "lost"
    assert [each["health"] for each in look(game)["plants"]] == [4000] * 3


def test_a_bungee_can_be_hit_only_while_it_hangs():
    game = stage([("peashooter", 0)], [{"kind": "bungee", "x": 300}])
    assert reaches(game, "hanging")["health"] == 450
    assert reaches(game, "lifting")["health"] < 450


def test_a_ladder_lets_others_climb_until_a_blast_removes_it():
    game = stage([("tall_nut", 6), ("sunflower", 7)], ["ladder", {"kind": "basic", "x": 900}])
    reaches(game, "climbing", "basic", step=100)
    game.tick(400)
    assert [(each["kind"], each["health"]) for each in look(game)["plants"]] == [("tall_nut", 8000)]
    assert [each["kind"] for each in frame(game)["obstacles"]] == ["ladder"]
    game.input("place_plant", plant="cherry_bomb", row=1, col=6)
    assert frame(game, 100)["obstacles"] == []


def test_a_catapult_has_twenty_balls_and_then_drives_on():
    game = stage([("tall_nut", 0)], ["catapult"])
    until(game, lambda: not zombie(game)["gear"], step=100)
    game.tick(200)
    assert plant(game, "tall_nut")["health"] == 8000 - 20 * 75
    assert (game.tick(9000), plants(game)) == ("lost", [])


def test_a_gargantuar_smashes_a_whole_cell_with_one_blow():
    game = stage([("tall_nut", 7), ("pumpkin", 7)], ["gargantuar"], scene="roof")
    swing = reaches(game, "smashing")["since"]
    until(game, lambda: not plants(game), step=4)
    assert look(game)["ticks"] - swing == pytest.approx(133, abs=4)


@pytest.mark.parametrize(("x", "imps"), [(700, 1), (390, 0)])
def test_a_hurt_gargantuar_throws_its_imp_once_and_only_from_afar(x, imps):
    game = stage(zombies=[{"kind": "gargantuar", "x": x, "health": 1400}])
    game.tick(1000)
    assert len(zombies(game, "imp")) == imps
