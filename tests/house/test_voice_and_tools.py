import pytest

from dobby.house.parsing import BadHouse
from tests.rig.house import bare_house, parsed

NOTES = {
    "purpose": "notes",
    "people": "alex",
    "command": "serve '/My Vault'",
    "read": "getNote, ls",
}
VOICE = {"role": "child", "allow": "192.168.1.20"}


def test_a_command_is_split_as_a_shell_would_and_a_tool_keeps_its_case():
    server = parsed(bare_house(outside={"notes": NOTES})).outside["notes"]
    assert (server.command, list(server.levels)) == (("serve", "/My Vault"), ["getNote", "ls"])


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"url": "http://localhost/mcp"}, "either a command or a url"),
        ({"people": "alec"}, "Did you mean alex"),
        ({"write": "ls"}, "listed twice"),
        ({"read": []}, "list its tools"),
        ({"env": "DOBBY_HA_TOKEN"}, "Dobby's own variables"),
        ({"env": "KEY=secret"}, "only a variable's name"),
        ({"env": {"key": "secret"}}, "List only names"),
        ({"read": "*"}, "exactly"),
        ({"command": "cd /srv && serve"}, "no shell"),
        ({"token": "secret"}, "holds no secret"),
    ],
)
def test_a_mistake_in_a_server_is_named(change, why):
    with pytest.raises(BadHouse, match=why):
        parsed(bare_house(outside={"notes": NOTES | change}))


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"role": "owner"}, "not known here"),
        ({"allow": "homeassistant.local"}, "IP address"),
        ({"allow": "0.0.0.0/0"}, "every address"),
        ({"role": "guest"}, "list some"),
        ({"listen": "localhost"}, "no other machine"),
        ({"rooms": "attic"}, "no room"),
    ],
)
def test_a_mistake_in_voice_is_named(change, why):
    with pytest.raises(BadHouse, match=why):
        parsed(bare_house(voice=VOICE | change))
