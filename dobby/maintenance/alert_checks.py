"""The doctor's checks that an alert can get through: to phones, and from the heartbeat."""

from collections.abc import Iterator
from ipaddress import ip_address, ip_network

from dobby.control.probe import ProbeResult, Reachability
from dobby.house.model import House
from dobby.maintenance.findings import Finding, Verdict
from dobby.values.text import listing

# What a webhook's `local_only` lets in. Tailscale's 100.64.0.0/10 is not among them.
_LOCAL_NETWORKS = [
    ip_network(it)
    for it in (
        *("127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "169.254.0.0/16"),
        *("::1/128", "fc00::/7", "fe80::/10"),
    )
]
_PHONE_FINDINGS = {
    Reachability.NOWHERE: (
        Verdict.BAD,
        "Nothing can be sent to {}, which Home Assistant lacks or lists as unavailable. Look for"
        " the phone's notify.mobile_app_… action under Developer tools → Actions.",
    ),
    Reachability.UNCHECKED: (
        Verdict.DOUBTFUL,
        "Home Assistant cannot list its actions, so {} may not exist. Try it under Developer"
        " tools → Actions.",
    ),
    Reachability.SILENT: (
        Verdict.DOUBTFUL,
        "An urgent message to {} will not sound on a muted phone, since a notify entity takes only"
        " a title and text. Name the phone's notify.mobile_app_… action instead.",
    ),
    Reachability.DEPENDS: (
        Verdict.DOUBTFUL,
        "An urgent message to {} sounds on a muted phone only if that is a group of"
        " notify.mobile_app_… actions. Other services ignore the sound.",
    ),
    Reachability.SOUNDS: (
        Verdict.GOOD,
        "An urgent message to {} is sent as an alarm. On an iPhone, allow Critical Alerts.",
    ),
}


def check_phones(seen: ProbeResult) -> Iterator[Finding]:
    for reach, (verdict, text) in _PHONE_FINDINGS.items():
        if targets := [target for target, its in seen.phones.items() if its is reach]:
            yield Finding("Phones", verdict, text.format(listing(targets)))


def check_heartbeat(house: House, seen: ProbeResult) -> Iterator[Finding]:
    if not house.heartbeat:
        return
    webhook = house.heartbeat.webhook
    if not seen.has_webhook:
        mend = "Add the automation, and allow it only POST."
        yield Finding(
            "Heartbeat", Verdict.BAD, f"Home Assistant seems to have no webhook {webhook}. {mend}"
        )
    elif remote := [it for it in seen.addresses if not _is_local(it)]:
        yield Finding(
            "Heartbeat",
            Verdict.DOUBTFUL,
            f"Home Assistant is reached by way of {remote[0]}, which it does not count as local."
            f" Unless the trigger for {webhook} has local_only: false, it drops each heartbeat.",
        )
    else:
        yield Finding("Heartbeat", Verdict.GOOD, f"Home Assistant has the webhook {webhook}.")


def _is_local(address: str) -> bool:
    return any(ip_address(address) in network for network in _LOCAL_NETWORKS)
