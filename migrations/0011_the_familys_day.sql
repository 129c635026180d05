-- Kitchen timers and alarms, and reminders
-- depends: 0010_phrasebook

-- migrate: apply

-- Live while it counts down, is paused or rings. An alarm is one that is set for a time of day.
CREATE TABLE kitchen_timers (LIKE schedules INCLUDING ALL);
-- Live until it is done with or cancelled.
CREATE TABLE reminders (LIKE schedules INCLUDING ALL);
-- The time for which everybody is away. Live until it is called off or replaced.
CREATE TABLE absences (LIKE schedules INCLUDING ALL);

-- migrate: rollback
