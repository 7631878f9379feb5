"""A game's stage alone in a browser page, fed frames by hand and drawn on a clock that the caller moves."""

import base64
from pathlib import Path

WEB = Path(__file__).parents[2] / "dave" / "web"
PAGE = '<!doctype html><body style="margin:0"><canvas style="display:block;width:100vw;height:100vh"></canvas>'
MOUNT = """async ([description, module]) => {
  const { createStage } = await import(module);
  const { decodeFrame } = await import("/frame.js");
  let [now, animate] = [0, null];
  window.requestAnimationFrame = (callback) => (animate = callback);
  Object.assign(window, { description, sent: [], heard: [], canvas: document.querySelector("canvas") });
  window.stage = await createStage(canvas, {
    description,
    send: (command, args) => sent.push([command, args]),
    text: (key) => key,
    sound: { play: (name) => heard.push(name), setMusic() {} },
  });
  window.decode = (text) =>
    decodeFrame(description.frame, description.enums, Uint8Array.from(atob(text), (c) => c.charCodeAt(0)).buffer);
  window.draw = (milliseconds) => animate((now += milliseconds));
}"""


def encode(frame):
    return base64.b64encode(frame).decode("ascii")


def mount_stage(page, description, module="/lawn/stage.js"):
    """Gives the page `stage`, `decode(base64)`, `draw(milliseconds)`, and the lists `sent` and `heard`."""

    def serve(route):
        path = route.request.url.removeprefix("http://localhost/").partition("#")[0]
        if path:
            route.fulfill(path=WEB / path)
        else:
            route.fulfill(body=PAGE, content_type="text/html")

    page.route("http://localhost/**", serve)
    page.goto("http://localhost/")
    page.evaluate(MOUNT, [description, module])


def show(page, *frames):
    """Shows each frame for a twentieth of a second."""
    page.evaluate("(frames) => frames.forEach((f) => (stage.show(decode(f)), draw(50)))", [encode(f) for f in frames])
