"""The play socket of a real `dave play`."""

import json
from socket import create_connection

import httpx
import pytest
from websockets import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from dave.play.cartridges import load_cartridge
from tests.support.server import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server.play(tmp_path_factory.mktemp("home"), env={"DAVE_DISABLED": "1"}) as server:
        yield server


@pytest.fixture
def player(server):
    with httpx.Client(base_url=server.url) as player:
        player.get(server.link)
        yield player


def open_socket(server, player, campaign=None, game="lawn", origin=None, host="127.0.0.1"):
    campaign = campaign or player.post("/v1/campaigns", json={"mod": "crazy-dave"}).json()["id"]
    return connect(
        f"ws://{host}:{server.port}/v1/play/{game}?campaign={campaign}",
        sock=create_connection(("127.0.0.1", server.port)),
        origin=origin or f"http://{host}:{server.port}",
        additional_headers={"Cookie": f"dave_session={player.cookies.get('dave_session', '')}"},
        max_queue=None,
    )


def send(socket, kind, **fields):
    socket.send(json.dumps({"type": kind, **fields}))


def expect(socket, kind):
    return next(one for text in socket if isinstance(text, str) and (one := json.loads(text))["type"] == kind)


def frames(socket, game="lawn"):
    return (load_cartridge(game).decode(message) for message in socket if isinstance(message, bytes))


def refusal(socket):
    with socket:
        code = json.loads(socket.recv())["problem"]["code"]
        with pytest.raises(ConnectionClosed) as closed:
            socket.recv()
    return code, closed.value.rcvd.code


def test_another_origin_host_or_campaign_is_refused(server, player):
    assert refusal(open_socket(server, player, origin="http://elsewhere.example")) == ("forbidden", 4003)
    assert refusal(open_socket(server, player, origin="http://127.0.0.1:1")) == ("forbidden", 4003)
    assert refusal(open_socket(server, player, campaign="0" * 24)) == ("not_found", 4003)
    assert refusal(open_socket(server, player, game="chess")) == ("not_found", 4003)
    with pytest.raises(InvalidStatus, match="403"), open_socket(server, player, host="elsewhere.example"):
        pass
    player.cookies.clear()
    assert refusal(open_socket(server, player, campaign="any")) == ("unauthorized", 4003)


def test_a_flood_of_messages_is_cut_short(server, player):
    with open_socket(server, player) as socket:
        for _ in range(400):
            send(socket, "pause")
        assert expect(socket, "error")["problem"]["code"] == "rate_limited"


def test_with_the_switch_off_the_game_goes_on_and_dave_says_why_he_cannot(server, player):
    with open_socket(server, player) as socket:
        send(socket, "start")
        send(socket, "scene_seen", new_player=False)
        assert next(frame for frame in frames(socket) if frame["tick"])["level"] == "1-1"
        send(socket, "visit")
        assert expect(socket, "turn_failed")["problem"]["code"] == "disabled"


@pytest.mark.parametrize("game", ["crossing", "dash"])
def test_the_pilot_takes_over_an_arcade_game_and_its_log_can_be_had(server, player, game):
    with open_socket(server, player, game=game) as socket:
        send(socket, "start")
        send(socket, "pilot", mode="drive")
        assert expect(socket, "decision")["decision"]["by"] == "rules"
        send(socket, "pilot_log")
        log = server.home / f"{game}.jsonl"
        log.write_text(expect(socket, "pilot_log")["text"], encoding="utf-8")
    server.cli("replay", log)


@pytest.mark.parametrize(("end", "most_lost"), [("kill", 500), ("stop", 0)])
def test_a_server_that_ends_loses_at_most_five_seconds(server, player, end, most_lost):
    campaign = player.post("/v1/campaigns", json={"mod": "crazy-dave"}).json()["id"]
    with open_socket(server, player, campaign) as socket:
        send(socket, "start")
        send(socket, "scene_seen", new_player=False)
        seen = next(frame["tick"] for frame in frames(socket) if frame["tick"] > most_lost + 50)
        getattr(server, end)()
    server.start()
    with open_socket(server, player, campaign) as socket:
        assert next(frames(socket))["tick"] >= seen - most_lost
