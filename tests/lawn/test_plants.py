"""Each plant's own rule. Their plain damage and timing are in test_oracle.py."""

import pytest

from tests.support.lawn import (
    BYSTANDER,
    cells,
    damage,
    dummy,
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


def after(ticks, *setup, **scenario):
    game = stage(*setup, **scenario)
    game.tick(ticks)
    return game


def beaten_rows(game):
    return [each["row"] for each in zombies(game) if each["beaten"]]


@pytest.mark.parametrize(
    ("scene", "there", "kind", "row", "reason"),
    [
        ("day", [("wall_nut", 4)], "peashooter", 2, "cell_occupied"),
        ("day", [("wall_nut", 4)], "pumpkin", 2, None),
        ("day", [("pumpkin", 4)], "peashooter", 2, None),
        ("day", [], "peashooter", 5, "cell_blocked"),
        ("day", [], "lily_pad", 2, "needs_water"),
        ("day", [], "grave_buster", 2, "needs_grave"),
        ("day", [("peashooter", 4)], "coffee_bean", 2, "needs_sleeping_mushroom"),
        ("pool", [], "peashooter", 2, "needs_lily_pad"),
        ("pool", [("lily_pad", 4)], "peashooter", 2, None),
        ("pool", [("lily_pad", 4)], "potato_mine", 2, "needs_ground"),
        ("pool", [("lily_pad", 4)], "spikeweed", 2, "needs_ground"),
        ("pool", [("lily_pad", 4)], "tangle_kelp", 2, "cell_occupied"),
        ("pool", [], "sea_shroom", 2, None),
        ("roof", [], "cabbage_pult", 2, "needs_flower_pot"),
        ("roof", [("flower_pot", 4)], "cabbage_pult", 2, None),
        ("roof", [("flower_pot", 4)], "spikeweed", 2, "needs_ground"),
    ],
)
def test_where_a_plant_may_go(scene, there, kind, row, reason):
    game = stage(there, scene=scene)
    game.input("add_packet", plant=kind)
    [packet] = frame(game)["packets"]
    assert ((row, 4) in cells(packet["cells"])) == (reason is None)
    assert refusal(game, "plant", slot=packet["slot"], row=row, col=4) == reason


@pytest.mark.parametrize(
    ("bomb", "rows"), [("cherry_bomb", [1, 2, 3]), ("jalapeno", [2]), ("doom_shroom", [0, 1, 2, 3, 4])]
)
def test_the_rows_that_a_bomb_clears(bomb, rows):
    game = after(100, [(bomb, 4)], [held("football", 360, row=row) for row in range(5)], scene="night")
    assert beaten_rows(game) == rows
    assert plants(game) == []


def test_a_cherry_bomb_cannot_be_eaten_and_spares_what_is_far():
    game = after(100, [("cherry_bomb", 4)], [{"kind": "basic", "x": 380}] * 5 + [held(x=490)])
    assert [each["beaten"] for each in zombies(game)] == [True] * 5 + [False]


def test_a_doom_shroom_leaves_a_crater_that_heals():
    game = after(100, [("doom_shroom", 4), ("pumpkin", 4)], scene="night")
    assert plants(game) == []
    game.tick(17_999)
    assert refusal(game, "place_plant", plant="wall_nut", row=2, col=4) == "cell_blocked"
    game.tick(1)
    assert refusal(game, "place_plant", plant="wall_nut", row=2, col=4) is None


def test_a_jalapeno_melts_ice():
    game = after(1500, [], ["zomboni", BYSTANDER])
    assert refusal(game, "place_plant", plant="wall_nut", row=2, col=8) == "cell_blocked"
    game.input("place_plant", plant="jalapeno", row=2, col=0)
    game.tick(100)
    assert refusal(game, "place_plant", plant="wall_nut", row=2, col=8) is None


@pytest.mark.parametrize(("x", "outcome"), [(800, "won"), (400, "lost")])
def test_a_potato_mine_works_only_once_armed(x, outcome):
    assert stage([("potato_mine", 4)], [{"kind": "bucket", "x": x}]).tick(20_000) == outcome


@pytest.mark.parametrize(("kind", "outcome"), [("pole", "lost"), ("pogo", "lost"), ("digger", "won")])
def test_who_passes_an_armed_mine(kind, outcome):
    game = after(1700, [("potato_mine", 4)])
    game.input("place_zombie", zombie=kind, row=2)
    game.tick(1000)
    assert game.tick(20_000) == outcome
    assert plants(game) == (["potato_mine"] if outcome == "lost" else [])


@pytest.mark.parametrize(("kind", "chilled"), [("basic", True), ("bucket", True), ("door", False), ("zomboni", False)])
def test_whom_a_snow_pea_chills(kind, chilled):
    assert (zombie(after(500, [("snow_pea", 0)], [held(kind)]))["chilled"] > 0) == chilled


def test_a_chomper_swallows_a_bucket_but_only_nips_a_gargantuar():
    assert zombies(after(100, [("chomper", 4)], [held("bucket", 420), BYSTANDER])) == []
    assert zombie(after(100, [("chomper", 4)], [held("gargantuar", 480)]))["health"] == 2960


@pytest.mark.parametrize(
    ("kind", "scene", "near", "far"),
    [("puff_shroom", "night", 290, 300), ("sea_shroom", "fog", 290, 300), ("fume_shroom", "night", 400, 410)],
)
def test_short_ranges(kind, scene, near, far):
    assert damage(after(600, [(kind, 0)], [dummy(near)], scene=scene)) > [0]
    assert damage(after(600, [(kind, 0)], [dummy(far)], scene=scene)) == [0]


def test_fumes_pass_through_everyone():
    first, second = damage(after(600, [("fume_shroom", 0)], [dummy(150), dummy(300)], scene="night"))
    assert first == second > 0


def test_a_mushroom_sleeps_by_day_until_coffee():
    game = after(1000, [("puff_shroom", 0)], [dummy(200)])
    game.input("place_plant", plant="coffee_bean", row=2, col=0)
    game.tick(199)
    assert (damage(game), plant(game, "puff_shroom")["state"]) == ([0], "waking")
    game.tick(300)
    assert damage(game) > [0]


def test_a_grave_buster_takes_its_grave_with_it():
    game = stage([("grave_buster", 6)], scene="night", obstacles=[{"kind": "grave", "row": 2, "col": 6}])
    assert game.snapshot()["snapshot"]["graves"] == 1
    game.tick(500)
    assert (game.snapshot()["snapshot"]["graves"], plants(game)) == (0, [])


def test_a_hypnotized_zombie_fights_for_the_player():
    game = stage([("hypno_shroom", 4), ("peashooter", 0)], [{"kind": "bucket", "x": 392}, "football"], scene="night")
    game.tick(40)
    turned = zombie(game, "bucket")
    assert turned["hypnotized"] and plants(game) == ["peashooter"]
    game.tick(500)
    assert zombie(game, "bucket")["x"] > turned["x"] and zombie(game, "bucket")["armor"] == turned["armor"]
    assert game.tick(5000) == "won"


def test_a_scaredy_shroom_hides_from_a_zombie_in_the_next_row():
    game = after(600, [("scaredy_shroom", 2)], [dummy(200, row=1), dummy()], scene="night")
    assert (plant(game, "scaredy_shroom")["state"], damage(game)) == ("hiding", [0, 0])
    assert damage(after(600, [("scaredy_shroom", 2)], [dummy()], scene="night")) > [0]


def test_an_ice_shroom_stops_walkers_and_only_chills_fliers():
    game = after(100, [("ice_shroom", 0)], ["basic", "balloon", "pogo", "zomboni", "digger"], scene="night")
    assert [(each["stopped"] > 0, each["chilled"]) for each in zombies(game)] == [
        (True, 2000), (False, 2000), (False, 2000), (False, 0), (False, 0),
    ]  # fmt: skip
    assert zombie(game)["health"] == 250


def test_a_new_base_cannot_be_bitten_for_a_second():
    game = after(96, [("flower_pot", 4)], [held(x=380)], scene="roof")
    assert plant(game, "flower_pot")["health"] == 300
    game.tick(20)
    assert plant(game, "flower_pot")["health"] < 300


def test_zombies_eat_pumpkin_then_plant_then_base():
    game = stage([("sunflower", 4), ("pumpkin", 4)], [{"kind": "basic", "x": 420}], scene="roof")
    for left in (["flower_pot", "sunflower"], ["flower_pot"], []):
        until(game, lambda left=left: plants(game) == left, step=100)


def test_a_squash_flattens_a_crowd_through_its_doors():
    assert after(200, [("squash", 4)], [held("door", 420), held("door", 430)]).tick() == "won"


def test_a_threepeater_fires_into_three_rows():
    dealt = damage(after(600, [("threepeater", 0)], [dummy(row=row) for row in range(5)]))
    assert dealt[0] == dealt[4] == 0 < dealt[1] == dealt[2] == dealt[3]


def test_tangle_kelp_takes_one_submerged_swimmer():
    game = after(3000, [("tangle_kelp", 5)], ["snorkel", {"kind": "snorkel", "x": 900}], scene="pool")
    assert (len(zombies(game)), plants(game)) == (1, [])


@pytest.mark.parametrize("kind", ["zomboni", "catapult"])
def test_spikeweed_and_a_vehicle_destroy_each_other(kind):
    game = stage([("spikeweed", 7)], [kind])
    assert (game.tick(3000), plants(game)) == ("won", [])


def test_a_torchwood_turns_a_snow_pea_into_a_plain_one():
    game = after(600, [("snow_pea", 0), ("torchwood", 1)], [dummy()])
    assert zombie(game)["chilled"] == 0
    assert damage(game) == damage(after(600, [("snow_pea", 0)], [dummy()]))


def test_a_fire_pea_thaws_and_splashes():
    game = stage([("peashooter", 0), ("torchwood", 1)], [dummy(400, chilled=True), dummy(430)])
    until(game, lambda: any(damage(game)))
    assert (damage(game), zombie(game)["chilled"]) == ([40, 13], 0)


def test_a_melon_splashes_the_rows_beside_it():
    game = stage([("melon_pult", 0)], [dummy(row=row) for row in range(4)])
    until(game, lambda: any(damage(game)))
    assert damage(game) == [0, 26, 80, 26]


def test_one_kernel_in_four_is_butter():
    game = stage([("kernel_pult", 0)], [dummy()])
    until(game, lambda: zombie(game)["stopped"] > 380)
    game.tick(293 * 1000)
    assert damage(game)[0] == pytest.approx(25 * 1000, rel=0.05)


@pytest.mark.parametrize(("kind", "scene"), [("pole", "day"), ("pogo", "day"), ("dolphin", "pool")])
def test_a_tall_nut_stops_a_jump(kind, scene):
    game = stage([("tall_nut", 4)], [kind], scene=scene)
    stopped = reaches(game, "eating", step=100)
    assert not stopped["gear"] and stopped["x"] > 350


def test_lights_clear_fog():
    foggy = set(cells(frame(stage(scene="fog", fog=1))["hidden"]))
    by_plantern = foggy - set(cells(frame(stage([("plantern", 4)], scene="fog", fog=1))["hidden"]))
    by_torchwood = foggy - set(cells(frame(stage([("torchwood", 4)], scene="fog", fog=1))["hidden"]))
    assert by_plantern == {(row, col) for row in range(5) for col in range(1, 8)} - {(0, 1), (0, 7), (4, 1), (4, 7)}
    assert by_torchwood == {(2, 4), (1, 4), (3, 4), (2, 3), (2, 5)}


def test_a_blover_clears_balloons_and_for_a_while_the_fog():
    game = after(200, [("blover", 0)], ["balloon", BYSTANDER], scene="fog", fog=5)
    assert zombies(game) == []
    assert [len(cells(frame(game, ticks)["hidden"])) for ticks in (1800, 1050, 1000)] == [0, 12, 24]


def test_a_balloon_blown_away_over_the_pool_never_touches_the_water():
    game = stage(zombies=["balloon", BYSTANDER], scene="pool")
    until(game, lambda: zombie(game)["x"] < 500)
    game.input("place_plant", plant="blover", row=0, col=0)
    seen = [frame(game, 4) for _ in range(50)]
    assert {effect["kind"] for each in seen for effect in each["effects"]} & {"gust", "splash"} == {"gust"}
    in_water = 1 << game.cartridge.description["enums"]["zombie_flag"].index("in_water")
    assert not any(flier["flags"] & in_water for each in seen for flier in each["zombies"])
    assert zombies(game) == []


def test_only_a_cactus_pops_a_balloon():
    assert stage([("repeater", 0)], ["balloon"]).tick(9000) == "lost"
    game = stage([("cactus", 0)], ["balloon"])
    assert reaches(game, "falling")["health"] == 270
    assert game.tick(9000) == "won"


def test_a_split_pea_fires_twice_behind():
    behind, ahead = damage(after(6000, [("split_pea", 4)], [dummy(100), dummy(620)]))
    assert behind == pytest.approx(2 * ahead, abs=40) and ahead > 700


def test_stars_fly_five_ways():
    spots = [(0, 345), (1, 515), (2, 100), (2, 700), (3, 515), (4, 345)]
    dealt = damage(after(600, [("starfruit", 4)], [dummy(x, row=row) for row, x in spots]))
    assert [amount > 0 for amount in dealt] == [True, True, True, False, True, True]


@pytest.mark.parametrize("kind", ["bucket", "football", "door", "ladder", "pogo", "jack", "digger"])
def test_a_magnet_takes_metal_from_one_zombie_and_rests(kind):
    game = after(40, [("magnet_shroom", 4, 1)], [held(kind, 500), held(kind, 560)], scene="night")
    robbed, spared = ((each["armor"], each["gear"]) for each in zombies(game))
    fresh = zombie(stage(zombies=[kind]))
    assert robbed == (100 if kind == "digger" else 0, False)
    assert spared == (fresh["armor"], fresh["gear"])
    assert plant(game, "magnet_shroom")["state"] == "resting"


def test_garlic_sends_a_biter_to_a_row_of_the_same_kind():
    for seed in range(1, 6):
        game = after(400, [("garlic", 4, 1)], [{"kind": "basic", "x": 395, "row": 1}], seed, scene="pool")
        assert (zombie(game)["row"], plants(game)) == (0, ["garlic"])


@pytest.mark.parametrize("raider", [{"kind": "bungee", "x": 60}, "catapult"])
def test_an_umbrella_leaf_shelters_its_neighbours(raider):
    game = after(3000, [("sunflower", 0), ("umbrella_leaf", 1, 1)], [raider], scene="roof")
    assert plant(game, "sunflower")["health"] == 300
    assert look(game)["outcome"] != "lost"


def test_an_explode_o_nut_rolls_and_blasts():
    assert stage([("explode_o_nut", 0)], [held("bucket", 500, row=row) for row in (1, 2, 3)]).tick(400) == "won"
