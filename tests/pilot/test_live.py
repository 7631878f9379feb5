"""The pilot beside a live game. The tests tick the game themselves, so nothing here depends on the wall clock."""

import asyncio
import base64
import threading

import pytest

from dave.accounts.keys import make_cipher
from dave.games.crossing.briefing import Crossing
from dave.pilot.briefings import find_briefing
from dave.pilot.deciders import Rules
from dave.pilot.live import LivePilot
from dave.pilot.model_deciders import open_decider
from dave.play.cartridges import load_cartridge
from dave.settings import Settings
from tests.support.pilot import lines_of, replayed
from tests.support.provider import Reply, until


@pytest.fixture
def game():
    with load_cartridge("crossing").start(seed=5) as started:
        yield started


@pytest.fixture
def settings(tmp_path):
    return Settings(home=tmp_path)


def head(game):
    return game.cartridge.decode(game.frame(), head_only=True)


async def fly(pilot, game, frames):
    records = []
    for _ in range(frames):
        records += pilot.step()
        await asyncio.sleep(0)
        game.tick(3)
    return records


async def test_a_log_begun_mid_level_replays_through_hand_overs(game, settings):
    game.tick(100)
    game.input("hop", direction="left")
    pilot = LivePilot(game, Crossing, Rules(), settings)
    for mode in ("driving", "off", "advising", "driving"):
        pilot.mode = mode
        await fly(pilot, game, 60)
        if head(game)["hops"] & 1:
            game.input("hop", direction="up")
            pilot.record_input("hop", {"direction": "up"})
        [result] = replayed(pilot.log_text())
        assert (result.matches, result.state_hash) == (True, game.state_hash())
    pilot.close()
    assert result.inputs > 10


async def test_advice_is_a_whole_record_and_moves_nothing(game, settings):
    pilot = LivePilot(game, Crossing, Rules(), settings)
    pilot.mode = "advising"
    records = await fly(pilot, game, 20)
    pilot.close()
    assert head(game)["row"] == 0
    assert any(record["moves"] for record in records)
    assert {(record["by"], record["played"]) for record in records} == {("rules", False)}
    assert records[-1]["total"]["decisions"] == len(records)
    assert records[0].keys() >= {"state", "questions", "answers", "latency_ms", "chosen", "done", "confidence"}


async def test_an_endpoint_that_hangs_stalls_no_tick_and_its_answers_out_of_order_move_nothing(
    game, pilot_runtime, provider
):
    runtime, released = await pilot_runtime(), threading.Event()
    decider = await open_decider(runtime.calls, None, provider.url, operator=True)
    provider.default = Reply(hold=released)
    pilot = LivePilot(game, Crossing, decider, runtime.settings)
    pilot.mode = "driving"
    records = await fly(pilot, game, 500)
    assert {(record["by"], record["cause"]) for record in records} == {("expiry", "late")}
    assert (head(game)["tick"], head(game)["pads"] > 0) == (1500, True)

    pilot.mode = "advising"
    before = game.state_hash()
    released.set()
    await until(lambda: pilot.step() is not None and pilot.loop.tally.strays > 1)
    pilot.close()
    await asyncio.gather(*pilot.calls_under_way, return_exceptions=True)
    assert (game.state_hash(), pilot.loop.tally.illegal_moves) == (before, 0)


async def test_a_slow_look_runs_beside_the_tick_on_the_game_as_it_was(game, settings):
    go_on, seen = threading.Event(), []

    class Slow(Crossing):
        looks_beside_the_tick = True

        def look(self, sight, window):
            go_on.wait()
            seen.append(sight.query("forecast"))
            return super().look(sight, window)

    pilot, at_first = LivePilot(game, Slow, Rules(), settings), game.query("forecast")
    pilot.mode = "driving"
    assert await fly(pilot, game, 10) == []
    go_on.set()
    await asyncio.gather(*pilot.calls_under_way)
    assert seen == [at_first] != [game.query("forecast")]
    assert [record["by"] for record in pilot.step()] == ["rules"]
    pilot.close()


async def test_a_game_with_secrets_gives_away_neither_its_save_nor_its_hash(game, settings):
    class Secretive(Crossing):
        has_secrets = True

    save = base64.b64encode(game.save()).decode()
    pilot = LivePilot(game, Secretive, Rules(), settings)
    pilot.mode = "driving"
    await fly(pilot, game, 20)
    pilot.close()
    text = pilot.log_text()
    assert save not in text
    assert game.state_hash() not in text
    assert replayed(text, make_cipher(settings).unseal)[0].matches


async def test_a_full_log_drops_decisions_and_still_replays(game, settings, monkeypatch):
    monkeypatch.setattr("dave.pilot.live.ROOM_FOR_DECISIONS", 1)
    pilot = LivePilot(game, Crossing, Rules(), settings)
    pilot.mode = "driving"
    assert len(await fly(pilot, game, 60)) > 1
    pilot.close()
    assert len(lines_of(pilot.log_text(), "decision")) == 1
    assert replayed(pilot.log_text())[0].matches


async def test_a_lawn_log_begun_while_choosing_seeds_replays_with_an_accepted_offer(settings):
    with load_cartridge("lawn").start(level="1-9", seed=1, salt=12345) as lawn:
        pilot = LivePilot(lawn, find_briefing("lawn"), Rules(), settings)
        pilot.mode = "driving"
        for _ in range(60):
            pilot.step()
            await asyncio.gather(*pilot.calls_under_way)
            lawn.tick(50)
        lawn.apply_offer("no_shovel")
        pilot.record_offer("no_shovel", {})
        pilot.close()
        text = pilot.log_text()
    assert {"begin", "plant"} <= {line["name"] for line in lines_of(text, "input")}
    assert lines_of(text, "start")[0].keys() == {"type", "version", "game", "sealed_save"}
    assert replayed(text, make_cipher(settings).unseal)[0].matches
