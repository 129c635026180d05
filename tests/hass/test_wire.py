from dobby.hass.wire import Config, Entities
from dobby.values.units import Scale


def unfold(*events):
    entities = Entities(own_user="dobby")
    return [
        report
        for event in events
        for _, report in entities.apply(event, Config(Scale.F, "UTC", running=True))
    ]


def added(context="1", **attributes):
    return {"a": {"light.x": {"s": "on", "a": attributes, "c": context, "lc": 1.0}}}


def changed(plus, removed=()):
    return {"c": {"light.x": {"+": plus, "-": {"a": list(removed)}}}}


def test_attributes_merge_and_null_is_a_value():
    first, second = unfold(added(a=1, b=2, c=3), changed({"a": {"a": None}}, removed=["b"]))
    assert first.attributes == {"a": 1, "b": 2, "c": 3}
    assert (second.state, second.attributes) == ("on", {"a": None, "c": 3})


def test_the_context_is_a_diff_too():
    reports = unfold(
        added({"id": "1", "user_id": "kim", "parent_id": None}),
        changed({"c": "2"}),
        changed({"c": {"id": "3", "user_id": "dobby"}}),
        changed({"c": {"id": "4", "user_id": None, "parent_id": "3"}}),
        added(),
    )
    assert [report.origin for report in reports] == [
        "user:kim",
        "user:kim",
        None,
        "automation",
        None,
    ]


def test_a_removed_entity_has_no_report():
    assert unfold(added(), {"r": ["light.x"]})[-1] is None
