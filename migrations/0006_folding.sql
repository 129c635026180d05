-- Old chatty readings, by the hour
-- depends: 0005_the_leash

-- migrate: apply

-- An unbroken run of `samples` numbers within one hour, which `observed` no longer holds. It starts
-- with `first`, and lasts `until` the run's last sample, which is still there. `mean` is over time.
-- `rise` is how far it went up as a meter, including the step to that last sample.
CREATE TABLE folded (
    at timestamptz NOT NULL,
    until timestamptz NOT NULL,
    first double precision NOT NULL,
    low double precision NOT NULL,
    mean double precision NOT NULL,
    high double precision NOT NULL,
    rise double precision NOT NULL,
    samples integer NOT NULL,
    device text NOT NULL,
    field text NOT NULL,
    unit text NOT NULL,
    PRIMARY KEY (device, field, at)
);
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON folded
    FOR EACH ROW EXECUTE FUNCTION refuse_rewriting();

-- Both, as one series. `rise` is null unless the row is a fold.
CREATE VIEW readings AS
    SELECT device, field, at, word, unit, cause, number, number AS first, number AS low,
           number AS high, NULL::double precision AS rise, NULL::timestamptz AS until, 1 AS samples
    FROM observed
    UNION ALL
    SELECT device, field, at, NULL, unit, 'outside', mean, first, low, high, rise, until, samples
    FROM folded;

-- A meter that falls by a tenth has started again from nought.
CREATE FUNCTION risen(was double precision, next double precision) RETURNS double precision
    IMMUTABLE LANGUAGE sql
    AS 'SELECT CASE WHEN next >= was THEN next - was WHEN next < was * 0.9 THEN next ELSE 0 END';

DROP TRIGGER append_only ON observed;
CREATE TRIGGER append_only BEFORE UPDATE ON observed
    FOR EACH ROW EXECUTE FUNCTION refuse_rewriting();
CREATE TRIGGER only_folded AFTER DELETE ON observed FOR EACH ROW
    WHEN (old.number IS NULL OR old.command IS NOT NULL
          OR current_setting('dobby.folding', true) IS DISTINCT FROM 'on')
    EXECUTE FUNCTION refuse_rewriting();

-- Attaching a month, unlike creating it in place, does not wait for a backup or a fold to end.
CREATE OR REPLACE FUNCTION make_observed_month(year integer, month integer) RETURNS void AS $$
DECLARE
    first timestamp := make_timestamp(year, month, 1, 0, 0, 0);
    name text := to_char(first, '"observed_"YYYY_MM');
BEGIN
    IF to_regclass(name) IS NULL THEN
        EXECUTE format('CREATE TABLE %I (LIKE observed)', name);
        EXECUTE format(
            'ALTER TABLE observed ATTACH PARTITION %I FOR VALUES FROM (%L) TO (%L)',
            name,
            first AT TIME ZONE 'UTC',
            (first + interval '1 month') AT TIME ZONE 'UTC'
        );
    END IF;
END
$$ LANGUAGE plpgsql;

-- migrate: rollback
