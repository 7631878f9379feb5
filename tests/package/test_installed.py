"""Dave as others install it, outside the checkout, and the examples on that installation."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
from websockets.sync.client import connect

from tests.support.backends import free_port
from tests.support.server import ROOT, dave_env

UV = Path(sys.executable).with_name("uv")


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(UV, "build", "--wheel", "--no-build-isolation", "--python", sys.executable, "--out-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def programs(wheel, tmp_path_factory):
    """The bin folder of a new environment that holds the wheel, what it declares, and the cartridge compiler."""
    folder = tmp_path_factory.mktemp("installed")
    run(UV, "venv", "--python", sys.executable, folder)
    run(UV, "pip", "install", "--python", folder, "--constraint", ROOT / "requirements.lock", wheel, "ziglang")
    return folder / "bin"


@pytest.fixture
def elsewhere(programs, provider, tmp_path):
    """Options for a process that has the examples and the installation, and cannot see the checkout."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    env = dave_env(tmp_path / "집", provider.env(tmp_path)) | {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}
    del env["PYTHONPATH"]
    return {"env": env, "cwd": tmp_path}


@contextmanager
def serving(*command, ready, **options):
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options) as server:
        try:
            printed = ""
            while not (found := re.search(ready, printed)):
                printed += (line := server.stdout.readline())
                assert line, printed
            yield found[0]
        finally:
            server.terminate()


def check_that_play_runs(elsewhere):
    with serving("dave", "play", "--no-browser", "--port", "0", ready=r"http://\S+", **elsewhere) as link:
        with httpx.Client(base_url=link.partition("/enter")[0], follow_redirects=True) as player:
            assert "<title>" in player.get(link).text
            assert player.get("/static/lawn/stage.js").status_code == 200
            campaign = player.post("/v1/campaigns", json={"mod": "crazy-dave"}).json()["id"]
        for game in ("lawn", "crossing", "dash"):
            url = f"ws://127.0.0.1:{player.base_url.port}/v1/play/{game}?campaign={campaign}"
            with connect(
                url, additional_headers={"Cookie": f"dave_session={player.cookies['dave_session']}"}
            ) as socket:
                socket.send(json.dumps({"type": "start"}))
                assert next(message for message in socket if isinstance(message, bytes))[0] == 0


def test_the_wheel_installs_two_packages_and_nothing_of_the_build(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    assert {name.split("/")[0] for name in names if ".dist-info" not in name} == {"dave", "engine_bridge"}
    assert sorted(name for name in names if name.startswith("dave/cartridges/")) == [
        f"dave/cartridges/{game}.wasm" for game in ("crossing", "dash", "lawn")
    ]
    assert "dave/schemas/openapi.json" in names


def test_play_runs_from_the_wheel(elsewhere):
    check_that_play_runs(elsewhere)


def test_the_example_cartridge_has_its_offers_proposed_and_applied(elsewhere, provider):
    commands = re.search(
        r"```sh\npip install ziglang\n(.*?)```", (ROOT / "docs/cartridges.md").read_text("utf-8"), re.S
    )
    provider.say("Two cans.", offer={"kind": "sell_oil", "quantity": 2, "price": 5})
    provider.say("Nine cans.", offer={"kind": "sell_oil", "quantity": 9, "price": 1})
    provider.say("Stand aside.", offer={"kind": "trim_wick"})
    shown = run("sh", "-ec", commands[1], input="Oil?\ny\nMore?\nThe wick?\ny\n\n\n", **elsewhere)
    assert "{'minutes_to_dawn': 40, 'oil': 50, 'coins': 5}" in shown
    assert shown.count("Accept") == 2
    assert shown.endswith("Dawn! The light held.\n")
    assert "sell_oil" in provider.requests[0].prompt


def test_the_shopkeeper_sells(elsewhere, provider):
    provider.say("Here.", offer={"kind": "sell", "item": "rope", "quantity": 1, "price": 10})
    shown = run("python", "examples/shopkeeper/game.py", input="/mine\nRope?\n/yes\n/quit\n", **elsewhere)
    assert "{'rope': 1}" in shown


def test_the_node_example_streams_a_turn(elsewhere, provider):
    provider.say("Out of sun? Take mine.", offer={"kind": "sun_gift"})
    token = json.loads(run("dave", "accounts", "create", "ann", "--json", **elsewhere))["token"]
    port = free_port()
    with serving("dave", "serve", "--port", str(port), ready='"event":"ready"', **elsewhere):
        env = elsewhere["env"] | {"DAVE_URL": f"http://127.0.0.1:{port}", "DAVE_TOKEN": token}
        shown = run("node", "examples/node/talk.mjs", **elsewhere | {"env": env})
    assert shown.splitlines()[0] == "... Out of sun?"
    assert shown.splitlines()[-1] == "You take the offer: sun_gift"


def test_play_runs_from_a_git_url(programs, elsewhere):
    run(UV, "pip", "install", "--python", programs / "python", "--no-deps", "--reinstall", f"git+{ROOT.as_uri()}")
    check_that_play_runs(elsewhere)
