-- Kitchen timers and alarms, and reminders
-- depends: 0010_phrasebook

-- migrate: apply

-- Live while it counts down, is paused or rings. An alarm is one that is set for a time of day.
CREATE TABLE kitchen_timers (LIKE schedules INCLUDING ALL);
-- Live until it is done with or cancelled.
CREATE TABLE reminders (LIKE schedules INCLUDING ALL);
-- The time for which everybody is away. Live until it is called off or replaced.
CREATE TABLE absences (LIKE schedules INCLUDING ALL);

-- A redaction may blank an announcement's words. Every other part of a command stays as written.
DROP TRIGGER append_only ON intended;
CREATE TRIGGER append_only BEFORE DELETE ON intended
    FOR EACH ROW EXECUTE FUNCTION refuse_rewriting();
CREATE TRIGGER only_redacted BEFORE UPDATE ON intended FOR EACH ROW WHEN (
    OLD.action <> 'announce'
    OR to_jsonb(NEW) <> jsonb_set(to_jsonb(OLD), '{arguments,message}', '"[redacted]"')
) EXECUTE FUNCTION refuse_rewriting();
DROP TRIGGER append_only ON accepted;
CREATE TRIGGER append_only BEFORE DELETE ON accepted
    FOR EACH ROW EXECUTE FUNCTION refuse_rewriting();
CREATE TRIGGER only_redacted BEFORE UPDATE ON accepted FOR EACH ROW WHEN (
    coalesce(OLD.call ->> 'service', '') NOT IN ('speak', 'announce')
    OR to_jsonb(NEW) - 'says' - 'message'
        <> jsonb_set(to_jsonb(OLD), '{call,data,message}', '"[redacted]"') - 'says' - 'message'
) EXECUTE FUNCTION refuse_rewriting();

-- migrate: rollback
