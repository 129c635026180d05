"""The doctor's checks that an alert can get through: to phones, and from the heartbeat."""

from collections.abc import Callable, Iterator
from ipaddress import ip_address, ip_network

from dobby.control.probe import ProbeResult, Reachability
from dobby.house.model import House
from dobby.maintenance.findings import Finding, Verdict
from dobby.wording import Message, all_of, say

# What a webhook's `local_only` lets in. Tailscale's 100.64.0.0/10 is not among them.
_LOCAL_NETWORKS = [
    ip_network(it)
    for it in (
        *("127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "169.254.0.0/16"),
        *("::1/128", "fc00::/7", "fe80::/10"),
    )
]
_PHONE_FINDINGS: dict[Reachability, tuple[Verdict, Callable[[Message], Message]]] = {
    Reachability.NOWHERE: (
        Verdict.BAD,
        lambda phones: say(
            "Nothing can be sent to {phones}, which Home Assistant lacks or lists as unavailable."
            " Look for the phone's notify.mobile_app_… action under Developer tools → Actions.",
            phones=phones,
        ),
    ),
    Reachability.UNCHECKED: (
        Verdict.DOUBTFUL,
        lambda phones: say(
            "Home Assistant cannot list its actions, so {phones} may not exist. Try it under"
            " Developer tools → Actions.",
            phones=phones,
        ),
    ),
    Reachability.SILENT: (
        Verdict.DOUBTFUL,
        lambda phones: say(
            "An urgent message to {phones} will not sound on a muted phone, since a notify entity"
            " takes only a title and text. Name the phone's notify.mobile_app_… action instead.",
            phones=phones,
        ),
    ),
    Reachability.DEPENDS: (
        Verdict.DOUBTFUL,
        lambda phones: say(
            "An urgent message to {phones} sounds on a muted phone only if that is a group of"
            " notify.mobile_app_… actions. Other services ignore the sound.",
            phones=phones,
        ),
    ),
    Reachability.SOUNDS: (
        Verdict.GOOD,
        lambda phones: say(
            "An urgent message to {phones} is sent as an alarm. On an iPhone, allow Critical"
            " Alerts.",
            phones=phones,
        ),
    ),
}


def check_phones(seen: ProbeResult) -> Iterator[Finding]:
    for reachability, (verdict, wording) in _PHONE_FINDINGS.items():
        if targets := [target for target, found in seen.phones.items() if found is reachability]:
            yield Finding(say("Phones"), verdict, wording(all_of(targets)))


def check_buttons(house: House, seen: ProbeResult) -> Iterator[Finding]:
    subject = say("Phone buttons")
    targets = list(dict.fromkeys(it for person in house.people.values() for it in person.notify))
    if targets and not seen.is_admin:
        text = say(
            "Notifications carry a link to their buttons. Home Assistant lets only the add-on, or"
            " an administrator's token, hear a button on the notification itself."
        )
        yield Finding(subject, Verdict.GOOD, text)
        return
    own = [
        target
        for target in targets
        if seen.phones.get(target) is Reachability.SOUNDS
        and len(house.who_names_phone(target)) == 1
    ]
    if own:
        text = say("Notifications to {phones} have buttons.", phones=all_of(own))
        yield Finding(subject, Verdict.GOOD, text)
    if others := [target for target in targets if target not in own]:
        text = say(
            "Notifications to {phones} carry only a link. Buttons go to a phone with the Home"
            " Assistant app that is one person's alone, and never through a group.",
            phones=all_of(others),
        )
        yield Finding(subject, Verdict.DOUBTFUL, text)


def check_heartbeat(house: House, seen: ProbeResult) -> Iterator[Finding]:
    if not house.heartbeat:
        return
    webhook = house.heartbeat.webhook
    if not seen.has_webhook:
        verdict = Verdict.BAD
        text = say(
            "Home Assistant seems to have no webhook {webhook}. Add the automation, and allow it"
            " only POST.",
            webhook=webhook,
        )
    elif remote := [address for address in seen.addresses if not _is_local(address)]:
        verdict = Verdict.DOUBTFUL
        text = say(
            "Home Assistant is reached by way of {address}, which it does not count as local."
            " Unless the trigger for {webhook} has local_only: false, it drops each heartbeat.",
            address=remote[0],
            webhook=webhook,
        )
    else:
        verdict = Verdict.GOOD
        text = say("Home Assistant has the webhook {webhook}.", webhook=webhook)
    yield Finding(say("Heartbeat"), verdict, text)


def _is_local(address: str) -> bool:
    return any(ip_address(address) in network for network in _LOCAL_NETWORKS)
