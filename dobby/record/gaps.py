"""The SQL for when the device `$1` was not being seen."""

from dobby.record.identities import device_since

OWN_GAPS = f"device = $1 AND started >= {device_since('$1')}"
# From $2 until $3: its gaps, the house's, and the time before it was first seen. They may overlap.
UNOBSERVED = f"""
    SELECT greatest(started, $2), least(ended, $3) FROM gaps
    WHERE ({OWN_GAPS} OR device IS NULL) AND started < $3 AND coalesce(ended, $3) > $2
    UNION ALL SELECT $2, least(min(started), $3) FROM gaps WHERE {OWN_GAPS}"""
