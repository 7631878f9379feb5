"""The HTTP, operating and deploying pages: they are complete, and what they show works."""

import asyncio
import json
import re
import shutil
import socket
import ssl
import subprocess
import sys
import threading

import aiohttp
import pytest

from dave.accounts import Accounts
from dave.api.metrics import exposition
from dave.api.openapi import openapi_document
from dave.api.problems import CODES
from dave.settings import Settings
from tests.support.backends import free_port
from tests.support.deployment import Deployment, turn_body
from tests.support.manual import code_blocks, page
from tests.support.provider import GOOD_TEXT, Reply
from tests.support.server import ROOT, dave_env, wait_for

ANN = {"name": "ann", "password": "correct horse"}
NGINX_FRAME = """
daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    {site}
}}
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory, stand_in):
    settings = {"public_url": f"https://localhost:{free_port()}", "trusted_proxies": "127.0.0.1", "signup": True}
    with Deployment("sqlite", tmp_path_factory.mktemp("site"), stand_in.url, **settings) as deployment:
        yield deployment


@pytest.fixture
def nginx(site, tmp_path):
    """The page's own configuration, on loopback. Gives the TLS context that trusts its certificate."""
    port = int(site.settings["public_url"].rpartition(":")[2])
    shell(
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout privkey.pem -out fullchain.pem "
        "-subj /CN=localhost -addext subjectAltName=DNS:localhost",
        tmp_path,
    )
    (config,) = code_blocks("deploying.md", "nginx")
    config = config.replace("127.0.0.1:8000", f"127.0.0.1:{site.server.port}")
    config = config.replace("listen 443", f"listen 127.0.0.1:{port}").replace("/etc/ssl/dave", str(tmp_path))
    (tmp_path / "nginx.conf").write_text(NGINX_FRAME.format(site=config), encoding="utf-8")
    command = [shutil.which("nginx") or "/usr/sbin/nginx", "-e", "stderr", "-p", tmp_path, "-c", "nginx.conf"]

    def is_listening():
        assert process.poll() is None
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen(command) as process:
        try:
            wait_for(is_listening, "nginx")
            yield ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
        finally:
            process.terminate()


def shell(script, home, env=None):
    prelude = f'set -eo pipefail; dave() {{ "{sys.executable}" -m dave "$@"; }}\n'
    command = ["bash", "-c", prelude + script]
    result = subprocess.run(command, cwd=home, env=dave_env(home, env), capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def test_the_pages_list_every_endpoint_code_setting_and_metric():
    paths = openapi_document()["paths"]
    endpoints = {f"{method.upper()} {path}" for path, operations in paths.items() for method in operations}
    assert set(re.findall(r"`([A-Z]+ /\S+)`", page("http.md"))) == endpoints
    assert [code for codes in CODES.values() for code in codes if f"`{code}`" not in page("http.md")] == []
    settings = set(re.findall(r"^\| `DAVE_(\w+)`", page("operating.md"), re.MULTILINE))
    assert settings == {name.upper() for name in Settings.model_fields}
    metrics = set(re.findall(r"# TYPE (\w+)(?<!_created) ", exposition().decode()))
    assert set(re.findall(r"^\| `(dave_\w+)`", page("operating.md"), re.MULTILINE)) == metrics


def test_the_first_turn(site, provider):
    (script,) = code_blocks("http.md", "sh")
    answer = json.loads(shell(script, site.home, {"DAVE_URL": site.url}))
    assert answer == json.loads(code_blocks("http.md", "json")[0]) | {"text": GOOD_TEXT, "model": "house"}


async def test_the_node_example(site, provider):
    (ann,) = await site.enrol(1)
    provider.say("Out of sun? ¡Ay! Take some of mine.", offer={"kind": "sun_gift"})
    printed = shell(f"node '{ROOT}/examples/node/talk.mjs'", site.home, {"DAVE_URL": site.url, "DAVE_TOKEN": ann.token})
    assert printed.splitlines() == [
        "... Out of sun?",
        "... ¡Ay!",
        "... Take some of mine.",
        "Dave (curious): Out of sun? ¡Ay! Take some of mine.",
        "You take the offer: sun_gift",
    ]


async def test_nginx_carries_the_session_the_stream_and_the_socket(site, nginx, provider):
    origin = site.settings["public_url"]
    connector = aiohttp.TCPConnector(ssl=nginx, family=socket.AF_INET)
    async with aiohttp.ClientSession(origin, connector=connector, headers={"Origin": origin}) as page_:
        async with page_.post("/v1/accounts", json=ANN) as response:
            assert response.cookies["dave_session"]["secure"]
        async with page_.post("/v1/campaigns", json={"mod": "crazy-dave"}) as response:
            campaign = (await response.json())["id"]

        provider.queue(Reply(hold_end=(ending := threading.Event())))
        streamed = {"Accept": "text/event-stream"}
        async with page_.post(f"/v1/campaigns/{campaign}/turns", json=turn_body(), headers=streamed) as response:
            assert await response.content.readline() == b"event: sentence\n"
            ending.set()
            assert b"event: done" in await response.content.read()

        async with page_.ws_connect(f"/v1/play/lawn?campaign={campaign}") as game:
            assert (await game.receive_json())["type"] == "hello"
        async with page_.get("/metrics") as response:
            assert response.status == 401


async def test_behind_a_trusted_proxy_each_player_has_their_own_address(site):
    async with aiohttp.ClientSession(site.url) as proxy:

        async def guess(address):
            body, headers = ANN | {"name": "nobody"}, {"X-Forwarded-For": address}
            async with proxy.post("/v1/session", json=body, headers=headers) as response:
                return response.status

        assert [await guess("192.0.2.1") for _ in range(6)][-2:] == [401, 429]
        assert await guess("192.0.2.2") == 401


async def test_backup_and_restore(backend):
    *_, dump, restore_dump, backup, restore_backup = code_blocks("deploying.md", "sh")
    back_up, restore = (dump, restore_dump) if backend["database_url"] else (backup, restore_backup)
    home, env = backend["home"], {"DAVE_DATABASE_URL": backend["database_url"] or ""}
    home.mkdir()
    async with Accounts.open(Settings(**backend)) as accounts:
        ann = await accounts.create("ann", credits=5)
        await accounts.keys.put(ann, "openai", "her-key")
        await asyncio.to_thread(shell, back_up, home, env)
        await accounts.delete(ann)
    assert "ann" in await asyncio.to_thread(shell, restore, home, env)
    async with Accounts.open(Settings(**backend)) as accounts:
        assert (await accounts.keys.get(await accounts.named("ann"), "openai")).key == "her-key"
