import random
from statistics import mean

import pytest

from bench.engine import HEAVY
from dave.games.lawn.levels import levels, start_level
from dave.play.cartridges import load_cartridge
from engine_bridge import DamagedSave
from tests.support.lawn import cells, frame, refusal
from tests.support.lawn_saves import GAME, assemble, chunks, fields, record, seal, set_sun, with_field

LEVELS = [f"{world}-{stage}" for world in range(1, 6) for stage in range(1, 11)]


def legal_move(seen, dice):
    ready = [each for each in seen["packets"] if each["ready"] and each["cells"] & ~seen["hidden"]]
    if not ready:
        return "collect_all", {}
    packet = dice.choice(ready)
    row, col = dice.choice(cells(packet["cells"] & ~seen["hidden"]))
    return "plant", {"slot": packet["slot"], "row": row, "col": col}


def any_move(description, dice):
    name, parameters = dice.choice([*description["commands"].items(), *description["offers"].items()])
    values = [*range(9), *range(9), -1, 17, 40, 120, 400, 2**31 - 1, -(2**31)]
    return name, {parameter: dice.choice(values) for parameter in parameters}


def check_invariants(seen):
    assert 0 <= seen["sun"] <= 9990 and seen["wave"] <= seen["waves"]
    grounds = [row["ground"] for row in seen["rows"]]
    for name in ("zombies", "shots", "suns", "effects"):
        assert len({each["id"] for each in seen[name]}) == len(seen[name])
    assert all(grounds[each["row"]] != "dirt" for each in seen["zombies"] + seen["plants"])
    layers = [
        (each["row"], each["col"], {"lily_pad": 0, "flower_pot": 0, "pumpkin": 2}.get(each["kind"], 1))
        for each in seen["plants"]
    ]
    assert len(set(layers)) == len(layers)
    for each in seen["plants"]:
        stands_alone = grounds[each["row"]] == "grass" or each["kind"] in ("tangle_kelp", "sea_shroom")
        assert stands_alone or (each["row"], each["col"], 0) in layers
        assert each["health"] > 0 and (each["row"], each["col"]) not in cells(seen["hidden"])


@pytest.mark.parametrize("level", LEVELS)
def test_random_play_keeps_the_invariants_and_a_reload_changes_nothing(level):
    lawn = load_cartridge("lawn")
    for seed in range(3):
        dice = random.Random(f"{level} {seed}")
        game = lawn.start(level=level, seed=seed, salt=seed, furthest="5-10", given_sun=True)
        if frame(game)["phase"] == "choosing":
            for kind in ["lily_pad", "flower_pot", *dice.sample(game.query("seeds")["owned"], 9)]:
                refusal(game, "choose", plant=kind)
            game.input("begin")
        set_sun(game, 9000)
        reloaded = lawn.load(game.save())
        for _ in range(200):
            ticks = dice.randrange(1, 250)
            seen = frame(game, ticks)
            reloaded.tick(ticks)
            check_invariants(seen)
            if seen["status"]:
                break
            legal, wild = legal_move(seen, dice), any_move(lawn.description, dice)
            for each in (game, reloaded):
                each.input(legal[0], **legal[1])
            assert refusal(game, wild[0], **wild[1]) == refusal(reloaded, wild[0], **wild[1])
            assert game.save() == reloaded.save()
            reloaded.load(reloaded.save())
        assert game.snapshot() == reloaded.snapshot()


def test_a_save_at_every_tick_of_the_heavy_lawn_changes_nothing():
    game, reloaded = HEAVY.start(1), HEAVY.start(1)
    for each in (game, reloaded):
        each.tick(3000)
    game.tick(1000)
    for _ in range(1000):
        reloaded.frame(1)
        reloaded.load(reloaded.save())
    assert game.save() == reloaded.save()


def played(level, ticks):
    """A sensible opening: sun at the back, and then whatever is ready."""
    game, sizes = start_level(level, 7, salt=1), []
    for _ in range(ticks // 100):
        sizes.append(len(game.frame(100)))
        game.input("collect_all")
        seen = frame(game)
        for packet in [each for each in seen["packets"] if each["ready"] and each["cells"]][:1]:
            row, col = min(cells(packet["cells"]), key=lambda cell: cell[::-1])
            game.input("plant", slot=packet["slot"], row=row, col=col)
    return game, sizes


def test_the_same_seed_and_inputs_give_the_same_hash_everywhere():
    heavy = HEAVY.start(1)
    heavy.tick(20_000)
    assert [played("1-7", 15_000)[0].state_hash(), heavy.state_hash()] == [
        "12c98a9a39268420c14bec21baab679a",
        "bdc7cda4befbc1c56d2dc3fe3cf6be32",
    ]


def test_frames_are_small_mid_level():
    assert mean(played("1-7", 20_000)[1][100:]) < 700


@pytest.fixture(scope="module")
def save():
    return played("3-7", 9000)[0].save()


def test_any_damage_is_refused_and_changes_nothing(save):
    game = start_level("1-1", 1)
    before = game.save()
    flipped = [save[:at] + bytes([save[at] ^ 0x10]) + save[at + 1 :] for at in range(len(save))]
    cut = [save[:size] for size in range(len(save))]
    out_of_range = [with_field(save, GAME, 0, 50), with_field(save, GAME, 2, 9991), seal(b"DASH" + save[4:-4])]
    incomplete = assemble({GAME: chunks(save)[GAME]})
    for damaged in [*flipped, *cut, *out_of_range, incomplete]:
        with pytest.raises(DamagedSave, match="damaged_save"):
            game.load(damaged)
    assert game.save() == before


def test_damage_under_a_good_checksum_is_refused_or_plays_on(save):
    dice, game, refused = random.Random(1), start_level("1-1", 1), 0
    for _ in range(3000):
        body = bytearray(save[:-4])
        body[dice.randrange(6, len(body))] = dice.randrange(256)
        try:
            game.load(seal(bytes(body)))
        except DamagedSave:
            refused += 1
        else:
            assert frame(game, 200)["sun"] <= 9990 and game.query("glance")
    assert 0 < refused < 3000


def test_a_later_releases_chunks_and_fields_are_skipped(save):
    parts = chunks(save)
    later = assemble({999: b"new", **parts, GAME: record([*fields(parts[GAME]), 7, -7]), 24: b""})
    assert load_cartridge("lawn").load(later).save() == save


def test_an_earlier_releases_missing_field_takes_its_default(save):
    parts = chunks(save)
    assert load_cartridge("lawn").load(assemble({**parts, GAME: record(fields(parts[GAME])[:-1])})).save() == save


def test_a_newer_format_is_named(save):
    with pytest.raises(DamagedSave, match="newer_save"):
        load_cartridge("lawn").load(assemble(chunks(save), version=2))


def test_no_adventure_level_can_be_set_up_or_inspected():
    for level in levels():
        game = start_level(level.name, 1)
        assert refusal(game, "place_plant", plant="melon_pult", row=2, col=0) == "scenario_only"
        assert {
            refusal(game, name) for name in ("place_zombie", "place_obstacle", "add_packet", "add_recruit", "besiege")
        } == {"scenario_only"}
        assert game.query("inspect") == {"refusal": "scenario_only"}
