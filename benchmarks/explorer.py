"""The size of a saved page, how long it takes to open, and how long a step or a jump takes.

A step is timed in Chromium from the slider's event until the page is laid out again. The peer is
the frame itself: at 60 Hz there are 16.7 ms for it.
"""

import shutil
import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

import ttt_viz as tv

MOVES = 300
TIMED = """async ([moves, jump]) => {
    const slider = document.querySelector("[type=range]");
    const last = Number(slider.max), times = [];
    for (let i = 0; i < moves; i++) {
        await new Promise(requestAnimationFrame);
        const started = performance.now();
        slider.value = jump ? Math.floor(last * ((i * 0.618034) % 1)) : Math.floor(last / 3) + i;
        slider.dispatchEvent(new Event("input"));
        document.body.getBoundingClientRect();
        times.push(performance.now() - started);
    }
    return times;
}"""


def subjects():
    small = tv.TicTacToe()
    yield "3×3 minimax", tv.minimax(small)
    yield "3×3 alpha-beta", tv.alphabeta(small)
    yield "the two side by side", tv.compare(tv.minimax(small), tv.alphabeta(small))
    yield "4×4 alpha-beta", tv.alphabeta(tv.TicTacToe(size=4))


def spread(times):
    return f"{statistics.median(times):.1f} ms ({statistics.quantiles(times, n=20)[-1]:.1f})"


def main():
    print("| page | size | saves in | opens in | a step | a jump |\n|---|--:|--:|--:|--:|--:|")
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, subject in subjects():
            started = time.perf_counter()
            path = subject.save(Path(folder, "page.html"))
            saving = time.perf_counter() - started
            page = browser.new_page(viewport={"width": 1280, "height": 720})
            started = time.perf_counter()
            page.goto(path.as_uri())
            page.wait_for_selector(".ttv-node")
            opening = time.perf_counter() - started
            step, jump = (spread(page.evaluate(TIMED, [MOVES, far])) for far in (False, True))
            size = f"{path.stat().st_size / 1000:,.0f} KB"
            print(f"| {name} | {size} | {saving:.1f} s | {opening:.1f} s | {step} | {jump} |")
            page.close()


if __name__ == "__main__":
    main()
