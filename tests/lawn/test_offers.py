from collections import Counter

import pytest

from dave.games.lawn.levels import levels, start_level
from dave.games.lawn.view import read_report
from dave.play.cartridges import load_cartridge
from tests.support.lawn import frame, refusal, stage, until
from tests.support.lawn_saves import TIN, chunks, outlast, set_sun, sweep, unarmored


def menu(game):
    return [offer["kind"] for offer in game.query("glance")["offers"]]


def with_sun(sun, level="1-6", **more):
    game = start_level(level, 1, **more)
    set_sun(game, sun)
    return game


def planted(game):
    return [(each["kind"], each["row"], each["col"]) for each in frame(game)["plants"] if each["kind"] != "flower_pot"]


def test_the_sun_gift_is_for_the_poor_and_a_restart_does_not_renew_it():
    assert refusal(with_sun(100), "sun_gift") == "offer_unavailable"
    game = with_sun(99)
    game.apply_offer("sun_gift")
    assert frame(game)["sun"] == 149
    again = start_level("1-6", 2, offers_used=read_report(game).offers_used)
    assert (menu(again), refusal(again, "sun_gift")) == (["no_shovel"], "offer_used")


def test_the_cherry_trade_gives_one_packet_at_a_fair_price():
    assert refusal(with_sun(500, "1-2"), "cherry_trade", price=50) == "offer_unavailable"
    assert refusal(with_sun(99), "cherry_trade", price=50) == "not_enough_sun"
    assert with_sun(500).snapshot()["offers"][0] == {"kind": "cherry_trade", "min_price": 25, "max_price": 150}
    game = with_sun(120)
    assert [refusal(game, "cherry_trade", price=price) for price in (-50, 24, 121, 120)] == ["bad_price"] * 3 + [None]
    slot = frame(game)["packets"][-1]["slot"]
    assert [refusal(game, "plant", slot=slot, row=0, col=col) for col in (0, 1)] == [None, "no_such_packet"]
    assert (frame(game)["sun"], planted(game)) == (0, [("cherry_bomb", 0, 0)])


@pytest.mark.parametrize(("digs", "event", "sun"), [(False, "bet_won", 75), (True, "bet_lost", 0)])
def test_the_bet_pays_when_the_next_wave_is_beaten_without_the_shovel(digs, event, sun):
    game = start_level("1-6", 1)
    game.input("plant", slot=1, row=0, col=0)
    game.apply_offer("no_shovel")
    assert frame(game, 1900)["bet"]
    if digs:
        game.input("shovel", row=0, col=0)
    sweep(game)
    assert (frame(game, 4)["sun"], [each.kind for each in read_report(game).events]) == (sun, [event])


def await_wave(game):
    wave = frame(game)["wave"]
    return until(game, lambda: frame(game)["wave"] > wave, step=4)


@pytest.fixture(params=[("2-9", "backup_dancer"), ("3-6", "bobsled")], ids=["dancers", "riders"])
def followed(request):
    """A game whose next wave brings followers and can be called early, and a way to leave only them standing."""
    level, kind = request.param

    def leave_followers(game):
        await_wave(game)
        game.tick(320)  # a dancer has called its backups by then, and no next wave has been called
        sweep(game, leaving=(followers := unarmored(game, kind)))
        return followers

    game = start_level(level, 1)
    while not leave_followers(trial := game.cartridge.load(game.save())) or frame(trial)["wave"] % 10 == 9:
        await_wave(game)
        game.tick(1000)  # long enough for a Zomboni to lay ice
        sweep(game)
    return game, leave_followers


def test_the_bet_waits_for_the_last_of_the_waves_followers(followed):
    game, leave_followers = followed
    game.apply_offer("no_shovel")
    sweep(game, leaving=leave_followers(game)[-1:])
    before = frame(game, 100)
    sweep(game)
    after = frame(game, 4)
    assert (before["bet"], after["bet"], after["sun"] - before["sun"]) == (True, False, 75)


def test_a_wave_is_not_told_as_done_while_a_follower_stands(followed):
    game, leave_followers = followed
    leave_followers(game)
    set_sun(game, 100)
    game.input("plant", slot=0, row=0, col=0)
    game.input("shovel", row=0, col=0)
    game.tick(4)
    assert game.snapshot()["snapshot"]["events"][-1]["kind"] == "plant_dug"
    sweep(game)
    game.tick(4)
    assert game.snapshot()["snapshot"]["events"][-1]["kind"] == "wave_done"


def test_the_bet_does_not_wait_for_an_earlier_waves_followers(followed):
    game, leave_followers = followed
    followers = leave_followers(game)
    game.apply_offer("no_shovel")
    await_wave(game)
    sweep(game, leaving=followers)
    assert frame(game)["bet"] and not frame(game, 4)["bet"]


def test_followers_do_not_hold_back_the_next_wave_though_a_bet_waits_for_them(followed):
    game, leave_followers = followed
    game.apply_offer("no_shovel")
    followers = leave_followers(game)
    alone = game.cartridge.load(game.save())
    sweep(alone)
    sweep(game, leaving=followers * 4)  # more health than any wave here
    assert await_wave(game) == await_wave(alone)


def test_no_bet_once_the_last_wave_has_come():
    game = start_level("1-1", 1)
    until(game, lambda: frame(game)["wave"] == 4 or sweep(game), step=100)
    assert refusal(game, "no_shovel") == "offer_unavailable"


def test_giving_dave_sun_opens_his_gifts():
    game = start_level("1-6", 1)
    assert menu(game) == ["sun_gift", "no_shovel"]
    assert [refusal(game, "give_sun") for _ in range(2)] == [None, "not_enough_sun"]
    assert read_report(game).given_sun
    for gift in ("sunflower_gift", "sun_shower", "wallnut_gift"):
        assert [refusal(game, gift) for _ in range(2)] == [None, "offer_used"]
    assert planted(game) == [("sunflower", 1, 0), ("sunflower", 2, 0), ("wall_nut", 2, 8)]
    assert [sun["value"] for sun in frame(game)["suns"]] == [25] * 3


def test_the_mower_gift_restores_one():
    game = start_level("1-1", 1, given_sun=True)
    until(game, lambda: "mower_gift" in menu(game), step=100)
    game.apply_offer("mower_gift")
    assert [row["mower"] for row in frame(game)["rows"]] == ["gone", "gone", "parked", "gone", "gone"]


def test_a_full_front_column_refuses_the_wall_nut_and_keeps_the_offer():
    game = stage([("sunflower", 8, row) for row in range(5)])
    set_sun(game, 50)
    game.input("give_sun")
    assert (refusal(game, "wallnut_gift"), read_report(game).offers_used) == ("no_room", 0)


def test_gifts_respect_water_pots_graves_and_craters():
    pool, roof = (start_level(level, 1, given_sun=True) for level in ("3-1", "5-3"))
    pool.apply_offer("sunflower_gift")
    assert planted(pool) == [("sunflower", 1, 0), ("sunflower", 4, 0)]
    assert refusal(roof, "wallnut_gift") == "no_room"
    game = stage(obstacles=[{"kind": ("grave", "crater")[row % 2], "row": row, "col": 8} for row in range(4)])
    set_sun(game, 50)
    game.input("give_sun")
    game.apply_offer("wallnut_gift")
    assert planted(game) == [("wall_nut", 4, 8)]


def test_conveyor_levels_and_finished_games_have_no_offers():
    assert all(menu(start_level(level.name, 1, given_sun=True)) == [] for level in levels() if level.conveyor)
    game = start_level("1-1", 1)
    assert (game.tick(50_000), menu(game), refusal(game, "sun_gift")) == ("lost", [], "game_over")


def to_sale(game):
    """Whether a sale has begun within two minutes."""
    for _ in range(25):
        outlast(game, 500)
        if frame(game)["tin"] != "none":
            return True
    return False


@pytest.fixture(scope="module")
def salt():
    return next(salt for salt in range(99) if to_sale(start_level("1-6", 1, salt=salt)))


@pytest.fixture
def sale(salt):
    game = with_sun(150, salt=salt)
    assert to_sale(game)
    return game


def test_the_tins_odds_over_ten_thousand_campaigns():
    lawn, contents, seconds = load_cartridge("lawn"), Counter(), set()
    for salt in range(10_000):
        # Left alone, the level's mowers hold for the two minutes that this takes.
        with lawn.start(level="1-6", seed=1, salt=salt) as game:
            game.tick(6000)
            for _ in range(3):
                game.tick(2000)
                head = lawn.decode(game.frame(), head_only=True)
                if head["tin"] != "none":
                    seconds.add(head["tick"] // 100 - 30 + head["tin_seconds"])
                    game.input("peek_tin")
                    break
            assert head["status"] == 0
            contents[game.query("report")["tin_contents"]] += 1
    assert contents == pytest.approx({None: 3333, 75: 3333, 150: 1667, 0: 1667}, abs=130)
    assert (min(seconds), max(seconds)) == (60, 120)


@pytest.mark.parametrize("level", ["1-4", "1-5", "3-10", "4-5", "5-10"])
def test_levels_without_a_tin(level):
    assert not any(to_sale(start_level(level, 1, salt=salt)) for salt in range(8))


def test_a_new_cycle_brings_new_tins(salt):
    assert {to_sale(start_level("1-6", 1, salt=salt, cycle=cycle)) for cycle in range(12)} == {True, False}


def test_the_prompt_lasts_8_seconds_and_the_sale_30(salt):
    game = start_level("1-6", 1, salt=salt)
    assert TIN not in chunks(game.save()) and refusal(game, "peek_tin") == "no_tin"
    until(game, lambda: sweep(game) or frame(game)["tin"] == "prompt", step=10)
    assert TIN in chunks(game.save())
    assert [frame(game, ticks)["tin"] for ticks in (790, 10, 2190, 10)] == ["prompt", "on_sale", "on_sale", "none"]
    assert [each.kind for each in read_report(game).events if "tin" in each.kind] == ["tin_on_sale", "tin_expired"]
    assert (read_report(game).tin_contents, refusal(game, "tin")) == (None, "no_tin")


def test_buying_needs_150_in_hand_and_costs_50(sale):
    assert "tin" in menu(sale) and read_report(sale).tin_contents is None
    poorer = sale.cartridge.load(sale.save())
    set_sun(poorer, 149)
    assert refusal(poorer, "tin") == "not_enough_sun" and "tin" not in menu(poorer)
    sale.apply_offer("tin")
    assert frame(sale)["sun"] == 100 + read_report(sale).tin_contents
    assert (refusal(sale, "tin"), refusal(sale, "peek_tin")) == ("offer_used", "no_tin")


def test_peeking_is_free_and_closes_the_sale_for_good(sale, salt):
    sale.input("peek_tin")
    assert (frame(sale)["sun"], refusal(sale, "tin"), read_report(sale).tin_closed) == (150, "no_tin", True)
    assert not to_sale(start_level("1-6", 1, salt=salt, tin_closed=True))


def test_no_reload_restart_or_seed_changes_a_tin():
    for salt in range(20):
        games = [start_level("1-6", seed, salt=salt) for seed in (1, 2)]
        if any([to_sale(game) for game in games]):  # noqa: C419 (both must be played)
            games.append(games[0].cartridge.load(games[0].save()))
            for game in games:
                game.input("peek_tin")
            assert len({read_report(game).tin_contents for game in games}) == 1
