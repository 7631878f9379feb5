"""How long Chromium takes to draw the heavy lawn, with no GPU and with the rasterising counted."""

from statistics import median, quantiles

from playwright.sync_api import CDPSession, sync_playwright

from bench.engine import HEAVY
from bench.figure import Figure
from dave.play.cartridges import load_cartridge
from tests.support.browser import launch_chromium
from tests.support.stage import encode, mount_stage

WIDTH, HEIGHT = 1280, 720
TICKS_A_FRAME = 5
WARM_UP_FRAMES, TIMED_FRAMES = 60, 120
TARGET_MS = 8
# Reading a pixel back makes the browser finish the picture before the clock is read.
TIME_PICTURES = """(frames) => frames.map(decode).flatMap((frame) => [0, 1, 2].map((picture) => {
  const start = performance.now();
  if (picture === 0) stage.show(frame);
  draw(1000 / 60);
  canvas.getContext("2d").getImageData(0, 0, 1, 1);
  return performance.now() - start;
}))"""


def measure() -> list[Figure]:
    cartridge = load_cartridge("lawn")
    with HEAVY.start(1) as game:
        game.tick(1000)
        warm_up = [encode(game.frame(TICKS_A_FRAME)) for _ in range(WARM_UP_FRAMES)]
        timed = [encode(game.frame(TICKS_A_FRAME)) for _ in range(TIMED_FRAMES)]
        last = cartridge.decode(game.frame(0))

    with sync_playwright() as playwright, launch_chromium(playwright) as browser:
        page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT})
        mount_stage(page, cartridge.description)
        devtools = page.context.new_cdp_session(page)
        devtools.send("Performance.enable")
        cold = page.evaluate(TIME_PICTURES, warm_up)
        before = _thread_seconds(devtools)
        times = page.evaluate(TIME_PICTURES, timed)
        cpu = (_thread_seconds(devtools) - before) / len(times) * 1000

    note = f"{len(last['plants'])} plants, {len(last['zombies'])} zombies, {WIDTH} x {HEIGHT}, no GPU"
    return [
        Figure("Drawing the heavy lawn, median", median(times), "ms", target=TARGET_MS, note=note),
        Figure("Drawing the heavy lawn, mean CPU", cpu, "ms", target=TARGET_MS),
        Figure("Drawing the heavy lawn, 95th percentile", quantiles(times, n=20)[-1], "ms"),
        Figure("Drawing the heavy lawn, median of the first 3 s", median(cold), "ms", note="no bitmaps made yet"),
    ]


def _thread_seconds(devtools: CDPSession) -> float:
    metrics = devtools.send("Performance.getMetrics")["metrics"]
    return next(float(metric["value"]) for metric in metrics if metric["name"] == "ThreadTime")
