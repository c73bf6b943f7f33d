"""Run a real JupyterLab on loopback, apart from the user's own."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from ..support.checkout import clean_variables, private_jupyter
from .reader import PATIENCE

OPTIONS = (
    "--no-browser",
    "--ServerApp.ip=127.0.0.1",
    "--ServerApp.port=0",
    "--IdentityProvider.token=",
    "--LabApp.news_url=",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
    "--LabApp.expose_app_in_browser=True",
)
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    # With windowing, the cells that are out of sight are not in the page.
    "notebook-extension/tracker": {"windowingMode": "none"},
}


@contextmanager
def run_jupyterlab(notebooks, home):
    """Yield the address of a server for `notebooks`. Its settings and log go in `home`."""
    for plugin, values in SETTINGS.items():
        path = home / "settings" / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(values))
    variables = clean_variables() | private_jupyter(home)
    variables["JUPYTERLAB_SETTINGS_DIR"] = str(home / "settings")
    command = [sys.executable, "-m", "jupyterlab", *OPTIONS]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--allow-root")

    log = home / "jupyterlab.log"
    with log.open("w") as stream:
        server = subprocess.Popen(
            command,
            cwd=notebooks,
            env=variables,
            stdin=subprocess.DEVNULL,
            stdout=stream,
            stderr=stream,
        )
    try:
        yield _address(server, Path(variables["JUPYTER_RUNTIME_DIR"]), log)
    finally:
        server.terminate()
        try:
            server.wait(30)
        except subprocess.TimeoutExpired:
            server.kill()


def _address(server, runtime, log):
    deadline = time.monotonic() + 90
    while server.poll() is None and time.monotonic() < deadline:
        for record in runtime.glob("jpserver-*.json"):
            with suppress(json.JSONDecodeError):  # it may be half written
                return json.loads(record.read_text())["url"]
        time.sleep(0.1)
    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text()}")


def wait_for_kernel(page):
    kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
    page.wait_for_function(f"{kernel}?.status === 'idle'", timeout=PATIENCE)


def lab_command(page, name):
    page.evaluate("async (name) => { await jupyterapp.commands.execute(name); }", name)


def run_all_cells(page):
    wait_for_kernel(page)
    lab_command(page, "notebook:run-all-cells")


def run_first_cell(page):
    wait_for_kernel(page)
    page.evaluate("""() => {
      const notebook = jupyterapp.shell.currentWidget.content;
      notebook.activeCellIndex = notebook.widgets.findIndex((cell) => cell.model.type === "code");
    }""")
    lab_command(page, "notebook:run-cell")
