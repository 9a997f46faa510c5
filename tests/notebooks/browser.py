"""A notebook open in Chromium, on a Jupyter server of our own."""

import json
import os
import secrets
import subprocess
import time
from contextlib import contextmanager

import nbformat

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
_OFFLINE_LAB = [
    "--LabApp.news_url=None",
    "--LabApp.extension_manager=readonly",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
]


@contextmanager
def serving(python, application, folder):
    """Gives the server's address and token."""
    token = secrets.token_hex()
    homes = ("JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR")
    environment = os.environ | dict.fromkeys((*homes, "JUPYTERLAB_WORKSPACES_DIR"), str(folder))
    environment |= {"JUPYTER_TOKEN": token, "PATH": f"{python.parent}:{os.environ['PATH']}"}
    command = [python, "-m", application, "--no-browser", "--allow-root", "--ip=127.0.0.1"]
    server = subprocess.Popen([*command, *_OFFLINE_LAB], cwd=folder, env=environment)
    try:
        while not list(folder.glob("*server-*-open.html")):
            assert server.poll() is None
            time.sleep(0.5)
        yield json.loads(next(folder.glob("*server-*.json")).read_text())["url"], token
    finally:
        server.terminate()
        server.wait()


class Desk:
    """What a user does, in JupyterLab or in the classic notebook."""

    def __init__(self, page, application, folder, address, token):
        self.page, self.classic, self.path = page, application == "notebook", folder / "mine.ipynb"
        self._address, self._token = address, token
        page.set_default_timeout(200_000)
        page.on("dialog", lambda dialog: dialog.accept())  # on leaving a page
        page.route(lambda url: not url.startswith(address), lambda route: route.abort())

    def open(self, notebook=None):
        """Without a notebook, the one that was saved, on a new kernel."""
        if notebook is not None:
            nbformat.write(notebook, self.path)

        self.page.goto("about:blank")
        sessions, query = f"{self._address}api/sessions", f"?token={self._token}"
        for session in self.page.request.get(sessions + query).json():
            self.page.request.delete(f"{sessions}/{session['id']}{query}")
        place = "notebooks" if self.classic else "lab/tree"
        self.page.goto(f"{self._address}{place}/{self.path.name}{query}")
        self.wait_until_idle()

    def wait_until_idle(self):
        idle = ".kernel_idle_icon" if self.classic else "text=| Idle"
        for _ in range(3):  # it also flashes by between cells
            self.page.locator(idle).wait_for()
            self.page.wait_for_timeout(700)

    def run_all(self):
        if self.classic:
            self.page.get_by_text("Cell", exact=True).click()
            self.page.locator("#run_all_cells").click()
        else:
            self.page.locator(".lm-MenuBar-itemLabel", has_text="Run").click()
            self.page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()

    def stop(self):
        self.page.locator("[title^='interrupt the kernel' i]:visible").first.click()

    def save(self):
        before = self.path.stat().st_mtime_ns
        self.page.locator("[title^='save' i]:visible").first.click()
        while self.path.stat().st_mtime_ns == before:
            self.page.wait_for_timeout(300)
        self.page.wait_for_timeout(1000)
        return nbformat.read(self.path, as_version=4)

    def drag_to_end(self, slider, end):
        """`end` is 0 for the left and 1 for the right."""
        track = self.page.locator(".noUi-base, .ui-slider").nth(slider)
        track.scroll_into_view_if_needed()
        box = track.bounding_box()
        track.locator(".noUi-handle, .ui-slider-handle").hover()
        self.page.mouse.down()
        self.page.mouse.move(box["x"] + end * box["width"], box["y"], steps=5)
        self.page.mouse.up()

    def sees(self, text):
        self.page.get_by_text(text).locator("visible=true").first.wait_for()

    def visible_text(self):
        return self.page.locator("#notebook" if self.classic else ".jp-Notebook").inner_text()

    def screenshot(self, name):
        self.page.screenshot(path=self.path.with_name(f"{name}.png"))
