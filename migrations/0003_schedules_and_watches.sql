-- Schedules, watches, their history, and what waits to go to a phone
-- depends: 0002_model_turns

-- migrate: apply

-- `body` is the whole item as it last stood. A write with a lower `version` is stale, and ignored.
-- One that has ended or been removed stays, with `live` false.
CREATE TABLE schedules (
    id uuid PRIMARY KEY,
    position bigint GENERATED ALWAYS AS IDENTITY,
    version bigint NOT NULL,
    live boolean NOT NULL,
    body jsonb NOT NULL
);
CREATE INDEX ON schedules (position) WHERE live;

-- A setpoint that a schedule set, followed until the room has had time to get there.
CREATE TABLE setpoints (LIKE schedules INCLUDING ALL);
CREATE TABLE watches (LIKE schedules INCLUDING ALL);
-- Live until somebody acknowledges it.
CREATE TABLE breaches (LIKE schedules INCLUDING ALL);
-- Live until Home Assistant has taken it, or it is no longer worth sending.
CREATE TABLE outbox (LIKE schedules INCLUDING ALL);

-- The history of a schedule or a watch. `due` is the firing that it accounts for, if any.
CREATE TABLE happenings (
    key uuid PRIMARY KEY,
    position bigint GENERATED ALWAYS AS IDENTITY,
    item uuid NOT NULL,
    at timestamptz NOT NULL,
    what text NOT NULL,
    text text NOT NULL,
    devices text[] NOT NULL,
    due timestamptz,
    commands uuid[] NOT NULL
);
CREATE INDEX ON happenings (item, position);
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON happenings
    FOR EACH ROW EXECUTE FUNCTION refuse_rewriting();

-- migrate: rollback
