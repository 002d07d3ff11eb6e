"""The hours in which nothing that can wait is sent."""

from datetime import UTC, datetime, time, timedelta, tzinfo

BEDTIME, MORNING = time(23), time(8)


def after_the_night(moment: datetime, zone: tzinfo) -> datetime:
    """The moment itself by day, or else the next morning, by the clocks of that zone."""
    local = moment.astimezone(zone)
    if MORNING <= local.time() < BEDTIME:
        return moment
    day = local.date() + timedelta(days=local.time() >= BEDTIME)
    return datetime.combine(day, MORNING, zone).astimezone(UTC)
