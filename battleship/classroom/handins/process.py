"""A `Player` in a process of its own, which can be killed whatever it is doing.

Requests and replies are lines of JSON. They carry the rules, the dice and the answers, and never
a fleet or a seed.
"""

import faulthandler
import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from .faults import Fault, Limits, too_slow
from .player import Player

_START_SECONDS = 60
_GRACE_SECONDS = 1  # for the guard to speak first, since it knows the line
_MAX_REPLY = 1_000_000
_SERVE = f"import sys; sys.path.append(sys.argv[1]); from {__name__} import serve; serve()"
# Each thread of numpy's would take a share of the memory, and sets of text need a fixed order.
_VARIABLES = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "PYTHONHASHSEED": "0"}


class PlayerProcess:
    """Takes the same requests as a `Player`. The files in `data` are put in its folder."""

    def __init__(self, limits: Limits, data: Mapping[str, bytes] | None = None) -> None:
        self._limits, self._data = limits, data or {}
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._process = subprocess.Popen(
            [sys.executable, "-c", _SERVE, str(Path(__file__).parents[3]), json.dumps(limits)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=self._folder.name,
            env=os.environ | _VARIABLES,
            start_new_session=True,
        )
        self._timer: threading.Timer | None = None
        self._late = ""

    def ask(self, request: str, *values: Any) -> Any:
        """Pass a request on, and return its reply or raise its `Fault`."""
        if request == "load":  # Python's own start is not charged to the student
            self._allow(_START_SECONDS)
            self._exchange(["ready"])
            self._furnish()  # only now, or a pupil's json.py would be imported in Python's place
        if seconds := _seconds_from(request, self._limits):
            self._allow(seconds)
        reply = self._exchange([request, *values])
        if request in ("load", "end"):
            self._allow(None)
        return reply

    def close(self) -> None:
        """End the process, and any that it started."""
        self._allow(None)
        self._kill()
        with suppress(OSError), self._process:  # leaving closes the pipes, and waits
            pass
        self._process.wait()
        self._folder.cleanup()

    def _furnish(self) -> None:
        folder = Path(self._folder.name).resolve()
        for name, content in self._data.items():
            with suppress(OSError, ValueError):  # if the code needs the file, its fault names it
                if (path := (folder / name).resolve()).is_relative_to(folder):
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(content)

    def _exchange(self, request: list[Any]) -> Any:
        requests, replies = self._process.stdin, self._process.stdout
        assert requests and replies
        try:
            requests.write(json.dumps(request).encode() + b"\n")
            requests.flush()
            reply, fault = json.loads(replies.readline(_MAX_REPLY))
        except (OSError, ValueError, TypeError):
            raise Fault(self._late or "its process crashed or quit") from None
        if fault:
            raise Fault(*fault)
        return reply

    def _allow(self, seconds: float | None) -> None:
        def expire() -> None:
            self._late = too_slow(seconds or 0)
            self._kill()

        if self._timer:
            self._timer.cancel()
        if seconds:
            self._timer = threading.Timer(seconds + _GRACE_SECONDS, expire)
            self._timer.daemon = True
            self._timer.start()

    def _kill(self) -> None:
        with suppress(OSError):
            if sys.platform == "win32":
                self._process.kill()
            elif self._process.returncode is None:  # once reaped, its number may be another's
                os.killpg(self._process.pid, signal.SIGKILL)


def _seconds_from(request: str, limits: Limits) -> float | None:
    """The time allowed from this request on, if it starts the clock."""
    return {"load": limits.loading, "start": limits.seconds}.get(request)


def serve() -> None:
    """The other end. It moves its pipes out of the way of `print` and `input` first."""
    limits = Limits(*json.loads(sys.argv[2]))
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    _limit_memory(limits.megabytes)
    player = Player(limits)
    for request, *values in map(json.loads, requests):
        if seconds := _seconds_from(request, limits):  # in case the referee is itself killed
            faulthandler.dump_traceback_later(seconds + 3 * _GRACE_SECONDS, exit=True, file=nowhere)
        try:
            reply = [None if request == "ready" else player.ask(request, *values), None]
        except Fault as fault:
            reply = [None, [fault.reason, fault.line, fault.printed]]
        if request in ("load", "end"):
            faulthandler.cancel_dump_traceback_later()
        print(json.dumps(reply), file=replies, flush=True)
    os._exit(0)  # without waiting for any thread of the student's


def _limit_memory(megabytes: int) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError, OSError):  # macOS may refuse, and a lower limit may be in force
            resource.setrlimit(resource.RLIMIT_AS, (megabytes * 2**20,) * 2)
