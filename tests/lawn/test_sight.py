"""Nothing that leaves the cartridge depends on what the player cannot see."""

from hypothesis import given, settings
from hypothesis import strategies as st

from dave.games.lawn.levels import start_level
from dave.games.lawn.view import forecast
from tests.support.lawn import BYSTANDER, frame, held, stage
from tests.support.lawn_saves import GAME, with_field

WALKERS = ["basic", "bucket", "pole", "football", "jack", "balloon", "digger", "pogo", "zomboni", "gargantuar"]
LAND = st.sampled_from([0, 1, 4, 5])
RANDOM_FIELD = (GAME, 14)


def all_that_shows(game):
    return game.frame(), game.snapshot(), game.query("forecast"), game.query("seeds"), game.query("report")


def lurkers(nearest):
    return st.lists(
        st.fixed_dictionaries({"kind": st.sampled_from(WALKERS), "row": LAND, "x": st.integers(nearest, 900)}),
        max_size=8,
    )


@settings(max_examples=40)
@given(
    lurkers(520),
    st.lists(
        st.tuples(st.sampled_from(["wall_nut", "repeater"]), st.integers(5, 8), LAND),
        unique_by=lambda each: each[1:],
        max_size=4,
    ),
)
def test_what_is_under_fog_does_not_show(zombies, plants):
    def lawn(more_plants, more_zombies):
        return stage(
            [("peashooter", 0, 1), *more_plants], [*more_zombies, held("cone", 300, row=1)], scene="fog", fog=5
        )

    hiding, bare = lawn(plants, zombies), lawn([], [])
    # The zombie in view drew its speed after the hidden ones, but it is held, so that speed never shows.
    assert all_that_shows(hiding) == all_that_shows(bare)


def test_a_fight_under_fog_leaves_no_trace():
    def lawn(*hidden):
        game = stage([("cherry_bomb", 7, 1)] * len(hidden), [held(x=100, row=5), *hidden], scene="fog", fog=5)
        game.tick(120)
        return all_that_shows(game)

    assert lawn(held("bucket", 600, row=1)) == lawn()


@settings(max_examples=20)
@given(lurkers(300))
def test_a_storm_hides_every_zombie_from_dave_and_the_dark_hides_them_from_all(zombies):
    hiding, bare = (stage([], [held(row=0), *more], scene="fog", storm=True) for more in (zombies, []))
    assert hiding.snapshot()["snapshot"]["zombies"] is None
    assert {row["verdict"] for row in hiding.snapshot()["snapshot"]["rows"]} == {None}
    assert hiding.snapshot() == bare.snapshot()
    dark = frame(hiding, 304)
    assert (dark["light"], dark["zombies"]) == (0, [])
    assert dark == frame(bare, 304)


def test_vases_and_tins_keep_their_secrets():
    assert all_that_shows(start_level("4-5", 1)) == all_that_shows(start_level("4-5", 2))
    assert all_that_shows(start_level("1-6", 1, salt=1)) == all_that_shows(start_level("1-6", 1, salt=2))


def test_the_forecast_does_not_read_the_generator_or_change_the_game():
    game = stage([("kernel_pult", 0), ("peashooter", 1)], ["bucket", "jack"])
    game.tick(300)
    save = game.save()
    other = game.cartridge.load(with_field(save, *RANDOM_FIELD, 12345))
    assert all_that_shows(game) == all_that_shows(other)
    assert game.save() == save


def test_verdicts():
    game = stage(
        [("repeater", 0, 1), ("peashooter", 0, 2), ("sunflower", 1, 3)],
        [{"kind": "basic", "row": 1}, "bucket", {"kind": "football", "row": 3, "x": 400}],
        mowers=True,
    )
    assert [row["verdict"] for row in game.snapshot()["snapshot"]["rows"]] == [
        "safe",
        "safe",
        "pressed",
        "falling",
        "safe",
    ]
    falling = forecast(game).rows[3]
    assert (falling.plants_lost, falling.sun_lost) == (1, 50)
    game.tick(falling.breach - 60)
    assert frame(game)["rows"][3]["mower"] == "parked"
    assert frame(game, 120)["rows"][3]["mower"] == "running"


def test_a_forecast_can_try_a_plant_and_stops_when_the_row_is_settled():
    game = stage([], [{"kind": "basic", "x": 200}, {"kind": "bucket", "row": 0}], scene="pool")
    assert forecast(game).rows[2].verdict == "falling"
    tried = forecast(game, rows=1 << 2, plant="repeater", row=2, col=0)
    assert (tried.rows[2].verdict, tried.rows[2].cleared) == ("safe", tried.ticks)
    assert tried.ticks < 1000
    assert forecast(game, rows=1 << 2, plant="repeater", row=2, col=0, delay=100).ticks > tried.ticks
    assert forecast(game, plant="spikeweed", row=2, col=0).refusal == "needs_ground"
    assert game.query("forecast", row=-1) == {"refusal": "bad_argument"}


def test_dave_is_told_the_latest_eight_events():
    game = stage([("cherry_bomb", 4)], [held(x=400)] * 10 + [BYSTANDER])
    game.tick(300)
    assert [event["kind"] for event in game.snapshot()["snapshot"]["events"]] == ["zombie_beaten"] * 8
