"""Telling a device that did not answer in time from one that said no.

Home Assistant gives both the code `home_assistant_error`, so only the integration's words differ.
"""

import re

from dobby.hass.wire import Rejection

# Home Assistant raises these itself, before the device is called.
_NEVER_SENT = ("invalid_format", "not_found", "service_validation_error", "unauthorized")
_NO_ANSWER = re.compile(
    r"time[d ]*out|(not|n't) (respond|answer|reply|acknowledge)|no (response|answer|reply|ack)"
    r"|no_ack|unresponsive|communicat|connect|unreachable|request failed|unable to set"
    r"|fail\w* to (send|deliver)|deliver\w* ?(fail|error)",
    re.IGNORECASE,
)


def may_have_worked(rejection: Rejection) -> bool:
    if rejection.code in _NEVER_SENT:
        return False
    # Any other code is an exception that nobody caught, which can come at any point.
    return rejection.code != "home_assistant_error" or bool(_NO_ANSWER.search(rejection.message))
