"""The live window. Run it on a display, or under Xvfb."""

import sys
import tempfile
import time

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from linreg_gui.storage.scenarios import scenarios
from tests.benchmarks.stage import Watch, scale_note, time_until_drawn, window_on
from tests.benchmarks.timing import Row, peak_megabytes
from tests.ui.driver import LEFT, PLAIN, spin

LINE = scenarios()["noisy-line"].document


def plain_frame():
    """The peer: 1,000 fits, with their fan, histograms and cloud in pyqtgraph's stock items."""
    widget, rng = pg.GraphicsLayoutWidget(), np.random.default_rng(0)
    widget.resize(970, 500)
    widget.show()
    main = widget.addPlot(0, 0, colspan=3)
    fan = main.plot(pen=pg.mkPen(0, 114, 178, 30), antialias=True)
    points = main.plot(pen=None, symbol="o", symbolSize=7)
    bars = [pg.BarGraphItem(x=[0], height=[0], width=1) for _ in range(2)]
    for place, item in enumerate(bars):
        widget.addPlot(1, place).addItem(item)
    cloud = widget.addPlot(1, 2).plot(pen=None, symbol="o", symbolSize=3)
    x, ends, times = np.linspace(0, 4, 50), np.array([0, 5]), []
    for noise in range(10, 25):
        start = time.perf_counter()
        y = 4 + 3 * x + rng.normal(0, noise, (1000, 50))
        slope, intercept = np.polyfit(x, y.T, 1)
        fan.setData(
            np.tile(ends, 1000),
            (intercept[:, None] + slope[:, None] * ends).ravel(),
            connect="pairs",
        )
        points.setData(x, y[0])
        cloud.setData(intercept, slope)
        for item, values in zip(bars, (intercept, slope), strict=True):
            heights, edges = np.histogram(values, 30)
            item.setOpts(x=edges[:-1], width=edges[1] - edges[0], height=heights)
        widget.viewport().repaint()
        times.append(time.perf_counter() - start)
        spin(5)
    widget.close()
    return float(np.median(times))


def slider_time(app, name, positions):
    slider, times = app.control(name).slider, []
    for position in positions:
        times.append(time_until_drawn(app, lambda at=position: slider.setValue(at)))
    return float(np.median(times))


def drag(plot, points):
    """A move every 8 ms, as a mouse sends them."""
    QTest.mousePress(plot.viewport(), LEFT, PLAIN, points[0])
    for point in points:
        QTest.mouseMove(plot.viewport(), point)
        spin(8)
    QTest.mouseRelease(plot.viewport(), LEFT, PLAIN, points[-1])


def frames(work, rate, note=""):
    return Row(work, f"{rate:.0f} frames a second{note}", "30", rate >= 30)


def measure():
    at = scale_note()
    with window_on(LINE) as app:
        ours, peer = slider_time(app, "noise", range(20, 80)), plain_frame()
        result = f"{ours * 1e3:.0f} ms, {peer / ours:.1f}x pyqtgraph's stock items"
        yield Row(f"Noise slider to repaint, 1,000 runs{at}", result, "33 ms", ours < 0.033)
        ours = slider_time(app, "degree", [*range(2, 16), *range(14, 0, -1)])
        yield Row(
            f"Degree slider to repaint, 1 to 15{at}", f"{ours * 1e3:.0f} ms", "33 ms", ours < 0.033
        )

        for runs, name in ((1_000_000, "a million"), (10_000_000, "10 million")):
            app.workspace.load(LINE.edit(seed=runs))
            app.settle()
            with Watch(app.view.fit.plot) as watch:
                time_until_drawn(app, lambda runs=runs: app.workspace.edit(runs=runs))
            watch.frames = watch.frames[:-2]  # The last two are the finished picture's.
            yield frames(f"While {name} runs stream in{at}", watch.rate)
            gap = np.percentile(watch.gaps, 99)
            yield Row("The same: 99% of event-loop gaps under", f"{gap:.0f} ms", "33 ms", gap < 33)

        app.workspace.load(LINE.edit(runs=1_000_000))
        app.settle()
        plot = app.view.fit.plot
        with Watch(app.view.fit.side) as watch:
            drag(plot, [app.pixel(plot, x, -50) for x in np.linspace(5, 0, 150)])
        yield frames(f"Answers while dragging the cursor, a million runs{at}", watch.rate)

    with window_on(LINE.edit(points=1_000_000, runs=20, outliers=0.001)) as app:
        plot = app.view.fit.plot
        start = app.pixel(plot, 3, 90)
        with Watch(plot) as watch:
            drag(plot, [start + QPoint(-step, step // 3) for step in range(0, 300, 2)])
        yield frames(f"Panning a million points{at}", watch.rate)

    if not at:
        with tempfile.TemporaryDirectory() as folder:
            options = ["--runs", "10000000", "--screenshot", f"{folder}/window.png"]
            peak = peak_megabytes([sys.executable, "-m", "linreg_gui", *options])
        yield Row(
            "Memory, window, 10 million runs of a line", f"{peak:.0f} MB", "700 MB", peak < 700
        )
