"""In today's JupyterLab, and in a PYNQ image's JupyterLab 3.4 and notebook 6.4.

It needs chromium, and the jupyterlab and playwright packages. Screenshots go to pytest's folder.
"""

import shutil

import pytest

import pynq_ntru as ntru
from tests.notebooks.browser import QUIET, Desk, serving
from tests.notebooks.editing import code_cells, outputs_of, solved, stored, text_of, with_inputs

pytestmark = [
    pytest.mark.long,
    pytest.mark.parametrize(
        ("python", "application"),
        [("laptop", "jupyterlab"), ("image", "jupyterlab"), ("image", "notebook")],
        indirect=["python"],
    ),
]
# The least height that the picture under the sliders has in any frame from now on.
WATCH_THE_PICTURE = """() => {
    const cell = document.querySelector(".ntru-point").closest(".jp-OutputArea, .output");
    window.leastHeight = Infinity;
    (function look() {
        const heights = [...cell.querySelectorAll("img")].map(picture => picture.offsetHeight);
        window.leastHeight = Math.min(window.leastHeight, Math.max(0, ...heights));
        requestAnimationFrame(look);
    })();
}"""
PICTURE = "[...document.querySelectorAll('img[src^=data]')].at(-1).src"


@pytest.fixture
def desk(python, application, tmp_path):
    pytest.importorskip("jupyterlab")
    playwright = pytest.importorskip("playwright.sync_api")
    chromium = shutil.which("chromium") or pytest.skip("chromium is not on PATH")
    with serving(python, application, tmp_path) as server, playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium, args=QUIET)
        page = browser.new_page(viewport={"width": 1250, "height": 3600})
        desk = Desk(page, application, tmp_path, *server)
        yield desk
        desk.screenshot("last")


def cleared(notebook):
    for cell in code_cells(notebook):
        cell.outputs, cell.execution_count = [], None
    return notebook


def test_sliders_redraw_in_place_and_leave_no_placeholder(desk):
    def expect_point(m, clock_mhz, shown_mhz):
        row = ntru.sweep(m=m, clock_mhz=clock_mhz, progress=False).iloc[0]
        desk.sees(f"M = {m}, EES541EP1, {shown_mhz} MHz, encrypt: ")
        desk.sees(f"{row.acceleration:.2f} times stock libntru from C")

    desk.open(cleared(with_inputs(stored(3), {"units": [2, 8, 32], "clocks_mhz": [25, 100, 150]})))
    desk.run_all()
    expect_point(8, 150, 142.9)
    desk.wait_until_idle()
    desk.page.evaluate(WATCH_THE_PICTURE)
    for slider, end, point in [(0, 1, (32, 150, 142.9)), (1, 0, (32, 25, 25))]:
        before = desk.page.evaluate(PICTURE)
        desk.drag_to_end(slider, end)
        expect_point(*point)
        desk.page.wait_for_function(f"before => {PICTURE} != before", arg=before)
    desk.wait_until_idle()
    assert desk.page.evaluate("leastHeight") > 200
    desk.screenshot("sliders")

    assert not [out for out in outputs_of(desk.save().cells) if out.get("name") == "stderr"]
    desk.open()
    expect_point(32, 25, 25)
    desk.screenshot("reopened")
    assert "widget" not in desk.visible_text().lower()


def test_stop_leaves_no_recommendation(desk):
    desk.open(cleared(with_inputs(stored(5), {"params": list(ntru.PARAMETER_SETS)})))
    desk.run_all()
    desk.sees("lite, M=")
    desk.stop()
    desk.sees("the table is incomplete")
    desk.wait_until_idle()
    assert not outputs_of(code_cells(desk.save())[2:])


def test_the_lab_half_done(desk):
    notebook = cleared(solved(stored(7)))
    exercises = code_cells(notebook, "exercise")
    exercises[2].source = exercises[2].source.replace("m + mask", "m + msk")
    exercises[-1].source = code_cells(stored(7), "exercise")[-1].source
    desk.open(notebook)
    desk.run_all()
    desk.sees("fewest_units: not started")
    desk.wait_until_idle()
    said = text_of(desk.save().cells)
    assert "NameError in hide, at `return (rh + (m + msk) % 3) % q`" in said
    assert said.count(": solved. ") == 7
