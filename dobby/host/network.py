"""This machine's place on the household's network, from its interfaces. Nothing is sent."""

import ipaddress
import socket

import psutil

_NOT_THE_LAN = ("docker", "br-", "veth", "virbr", "tun", "hassio")


def own_address() -> str | None:
    addresses = (
        ipaddress.ip_address(address.address)
        for name, own in psutil.net_if_addrs().items()
        if not name.startswith(_NOT_THE_LAN)
        for address in own
        if address.family == socket.AF_INET
    )
    local = (it for it in addresses if it.is_private and not (it.is_loopback or it.is_link_local))
    return next(map(str, local), None)
