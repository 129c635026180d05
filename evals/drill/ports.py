"""Ports that stay free while their server restarts, however many drills are running."""

import fcntl
import os
import socket
import tempfile
from contextlib import suppress
from pathlib import Path

_PORTS = range(21000, 22000)  # Below those that Linux hands out to whoever asks for any.


def free_port() -> int:
    """A lock file keeps other drills off it until this process ends."""
    (locks := Path(tempfile.gettempdir(), f"dobby-drill-{os.getuid()}")).mkdir(exist_ok=True)
    for port in _PORTS:
        lock = os.open(locks / str(port), os.O_CREAT | os.O_RDWR)
        with suppress(OSError):
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            socket.create_server(("127.0.0.1", port)).close()
            return port
        os.close(lock)
    raise OSError(f"No port from {_PORTS[0]} to {_PORTS[-1]} is free.")
