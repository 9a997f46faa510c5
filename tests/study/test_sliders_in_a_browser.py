"""Notebook 3 in JupyterLab and Chromium. It needs the jupyterlab and playwright packages."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time

import pytest

import pynq_ntru as ntru
from tests.common import ROOT

pytestmark = pytest.mark.long
NOTEBOOK = ROOT / "notebooks" / "3_sweeping.ipynb"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture
def address(tmp_path):
    """Of the notebook, on a server of our own."""
    pytest.importorskip("jupyterlab")
    shutil.copy(NOTEBOOK, tmp_path)
    token = secrets.token_hex()
    folders = ("JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR", "JUPYTERLAB_WORKSPACES_DIR")
    environment = os.environ | dict.fromkeys(folders, str(tmp_path)) | {"JUPYTER_TOKEN": token}
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"]
    offline = ["--LabApp.news_url=None", "--LabApp.extension_manager=readonly"]
    offline.append("--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate")
    server = subprocess.Popen([*command, *offline], cwd=tmp_path, env=environment)
    try:
        while not (tmp_path / f"jpserver-{server.pid}-open.html").exists():
            assert server.poll() is None
            time.sleep(0.5)
        url = json.loads((tmp_path / f"jpserver-{server.pid}.json").read_text())["url"]
        yield f"{url}lab/tree/{NOTEBOOK.name}?token={token}"
    finally:
        server.terminate()
        server.wait()


def test_the_sliders_show_the_point_that_they_stand_at(address, tmp_path):
    playwright = pytest.importorskip("playwright.sync_api")
    chromium = shutil.which("chromium") or pytest.skip("chromium is not on PATH")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium, args=QUIET)
        page = browser.new_page(viewport={"width": 1200, "height": 3200})
        page.set_default_timeout(300_000)
        page.goto(address)
        page.get_by_text("| Idle").wait_for()
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.get_by_text("Run All Cells", exact=True).click()

        def expect_point(m, clock_mhz):
            row = ntru.sweep(m=m, clock_mhz=clock_mhz, progress=False).iloc[0]
            page.get_by_text(f"M = {m} at {clock_mhz} MHz: {row.acceleration:.2f} times").wait_for()
            page.locator(".widget-output img").wait_for()

        expect_point(8, 100)
        for slider, end, point in [(0, 1, (64, 100)), (1, 0, (64, 25))]:
            track = page.locator(".noUi-base").nth(slider)
            target = {"x": end * track.bounding_box()["width"], "y": 1}
            track.locator(".noUi-handle").drag_to(track, target_position=target, force=True)
            expect_point(*point)
        page.screenshot(path=tmp_path / "sliders.png")
