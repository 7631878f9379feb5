"""Flying the pilot in tests: whole series, and a cockpit in which the test is the decider and the clock."""

import io
import json

import pytest


def series(game, seeds, **options):
    from dave.pilot.briefings import find_briefing
    from dave.pilot.series import Series
    from dave.play.cartridges import load_cartridge

    return Series(load_cartridge(game), find_briefing(game), seeds, **options)


async def report(played, decider, log_file=None):
    from dave.pilot.report import summarize

    return summarize(decider.name, played.briefing, await played.play(decider, log_file))


def lines_of(text, kind):
    return [line for line in map(json.loads, text.splitlines()) if line["type"] == kind]


def replayed(text, unseal=None):
    from dave.pilot.replay import replay
    from dave.play.cartridges import load_cartridge

    return list(replay(text.splitlines(), load_cartridge, unseal))


class Oracle:
    """Stands where a model would. The cockpit writes its replies."""

    name = "oracle"
    is_model = True


class Cockpit:
    def __init__(self, seed=1, briefing=None, **policy):
        from dave.games.crossing.briefing import Crossing
        from dave.pilot.log import Log
        from dave.pilot.loop import Loop, Policy
        from dave.play.cartridges import load_cartridge

        self.game = load_cartridge("crossing").start(seed=seed)
        self.written = io.BytesIO()
        briefing = (briefing or Crossing)(self.game.cartridge.description)
        self.loop = Loop(self.game, briefing, Oracle(), Policy(**policy), Log(self.written, self.game))
        self.loop.see(self.game.frame())

    @property
    def frame(self):
        return self.loop.sight.frame

    def ask(self):
        request = self.loop.ask()
        request.outlook = self.loop.briefing.look(request.sight, request.window)
        return request

    def wait(self, ticks):
        self.loop.see(self.game.frame(ticks))
        return self.loop.decide()

    def answer(self, request, *, after=0, danger=0.0, problem=None, **shares):
        from dave.pilot.deciders import Reply
        from dave.pilot.questions import Answer

        move = Answer({option.id: shares.get(option.id, 0.0) for option in request.outlook.options})
        answers = {"move": move, "in_danger": Answer({"yes": danger, "no": 1 - danger})}
        request.reply = Reply(problem=problem) if problem else Reply(answers)
        request.latency_ms = after / 60 * 1000
        self.loop.see(self.game.frame(after))
        self.loop.receive(request)
        return self.loop.decide()

    def ask_until(self, **verdicts):
        """Waits on the spot for a request whose options have these verdicts."""
        while True:
            request = self.ask()
            found = {option.id: option.verdict.word for option in request.outlook.options}
            if found.items() >= verdicts.items():
                return request
            self.answer(request, wait=1)
            self.wait(3)


@pytest.fixture
def cockpit():
    return Cockpit()


@pytest.fixture
async def pilot_runtime(provider, tmp_path, monkeypatch):
    """Opens runtimes, with any settings, in which every route to Jev leads to the stand-in."""
    from contextlib import AsyncExitStack

    from dave.runtime import Runtime
    from dave.settings import Settings

    monkeypatch.chdir(tmp_path)
    for route in ("TYPESAFE", "AI_GATEWAY", "OPENROUTER"):
        monkeypatch.setenv(f"{route}_BASE_URL", provider.url)
    async with AsyncExitStack() as stack:

        async def open_one(**values):
            settings = Settings(home=tmp_path, models=provider.catalogue(tmp_path), **values)
            return await stack.enter_async_context(Runtime.open(settings, mods={}))

        yield open_one
