from gettext import NullTranslations

from dobby.wording import Language
from tests.rig.house import eventually


class Marking(NullTranslations):
    def gettext(self, message):
        return f"«{message}»"


async def test_a_notification_is_put_into_its_readers_language_when_it_is_sent(rig, monkeypatch):
    alerts = []

    async def notify(target, alert):
        alerts.append(alert)

    monkeypatch.setattr(rig.running.link, "notify", notify)
    await rig.say("alert me if the patio door is open, even at night")
    await rig.say("yes")
    rig.services.readings.language = Language("en", Marking())
    await rig.world.change("binary_sensor.patio_door", is_on=True)
    (alert,) = await eventually(lambda: alerts)
    assert "«" in alert.text
    assert "patio door" in alert.text
