"""Giving freed memory back to the system."""

import ctypes


def release_freed_memory() -> None:
    """glibc keeps what a library has freed, in case it is wanted again. Elsewhere, do nothing."""
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)
