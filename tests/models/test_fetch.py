"""Downloading a GGUF file from a hub, which a small loopback server stands in for."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import huggingface_hub
import pytest

from dave.models.embedded import fetch
from dave.models.embedded.status import Unobtainable

WEIGHTS = b"GGUF" + bytes(range(256)) * 1000
FILES = ["README.md", "mmproj-Q4_K_M.gguf", "tiny-BF16.gguf", "tiny-F16.gguf", "tiny-Q4_K_M.gguf"]


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        if "/acme/tiny/" not in self.path:
            return self.start(404, 0)
        return self.start(200, len(WEIGHTS), ETag=hashlib.sha256(WEIGHTS).hexdigest(), **{"X-Repo-Commit": "0" * 40})

    def do_GET(self):
        if self.path.startswith("/api/"):
            body = json.dumps({"id": "acme/tiny", "siblings": [{"rfilename": name} for name in FILES]}).encode()
            self.start(200, len(body))
            self.wfile.write(body)
            return
        first = int(self.headers.get("range", "bytes=0-")[6:-1])
        self.server.downloads.append((self.path.rpartition("/")[2], first))
        self.start(206 if first else 200, len(WEIGHTS) - first)
        self.wfile.write(self.server.content[first:])

    def start(self, status, size, **headers):
        self.send_response(status)
        for name, value in {"Content-Length": size, **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.content, server.downloads = WEIGHTS, []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setattr(fetch, "cache_folder", lambda: tmp_path)
        yield server
        huggingface_hub.close_session()
        server.shutdown()


def obtain(source):
    return fetch.obtain(source, lambda *_: None)


@pytest.mark.parametrize(
    ("source", "file"),
    [("acme/tiny", "tiny-Q4_K_M.gguf"), ("acme/tiny:f16", "tiny-F16.gguf"), ("acme/tiny/x/y.gguf", "y.gguf")],
)
def test_a_hub_name_is_downloaded_once_with_progress(hub, source, file):
    progress = []

    path = fetch.obtain(source, lambda *step: progress.append(step))

    assert path.read_bytes() == WEIGHTS
    assert progress[-1] == ("downloading", len(WEIGHTS), len(WEIGHTS))
    assert (obtain(source), hub.downloads) == (path, [(file, 0)])


def test_a_broken_download_goes_on_where_it_stopped(hub):
    hub.content = WEIGHTS[:100_000]
    with pytest.raises(Unobtainable, match="could not be fetched"):
        obtain("acme/tiny")
    hub.content = WEIGHTS

    assert obtain("acme/tiny").read_bytes() == WEIGHTS
    assert [first for _, first in hub.downloads] == [0, 100_000]


def test_a_damaged_download_is_thrown_away(hub):
    hub.content = WEIGHTS[::-1]
    with pytest.raises(Unobtainable, match="arrived damaged"):
        obtain("acme/tiny")
    hub.content = WEIGHTS

    assert obtain("acme/tiny").read_bytes() == WEIGHTS


def test_a_page_sent_in_the_files_place_is_not_kept(hub, monkeypatch):
    page = b"<html>Sign in to this network.</html>"
    with monkeypatch.context() as portal:
        portal.setattr(Hub, "do_HEAD", lambda self: self.start(200, len(page)))
        portal.setattr(Hub, "do_GET", lambda self: (self.do_HEAD(), self.wfile.write(page)))
        with pytest.raises(Unobtainable, match="not a GGUF file"):
            obtain("acme/tiny/tiny.gguf")

    assert obtain("acme/tiny/tiny.gguf").read_bytes() == WEIGHTS


@pytest.mark.timeout(20)
def test_a_hub_that_never_lists_its_files_is_given_up_on(hub, monkeypatch):
    monkeypatch.setattr(fetch, "_PATIENCE_SECONDS", 0.1)
    monkeypatch.setattr(Hub, "do_GET", lambda self: self.rfile.read())

    with pytest.raises(Unobtainable, match="Timeout"):
        obtain("acme/tiny")


@pytest.mark.parametrize(("source", "reason"), [("acme/none/a.gguf", "HTTP 404"), ("acme/tiny:Q2", "no Q2 GGUF")])
def test_what_the_hub_lacks_is_named(hub, source, reason):
    with pytest.raises(Unobtainable, match=reason):
        obtain(source)
