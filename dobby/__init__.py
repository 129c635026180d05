"""Dobby, a household daemon for Home Assistant. Its Python modules are not a public API."""
