-- Each past day of a chatty number, worked out once
-- depends: 0008_messages

-- migrate: apply

-- The figures of `readings` from `since` until `ends`: an observed stretch within one UTC day. It
-- `goes_on` if the next day's first instant was observed too. `total` is each number times its
-- seconds. A row counts only if it `ends` by the pin `summarised_until`, and the device's past still
-- begins at `past_begins`. Any row can be deleted, which only makes a question slower.
CREATE TABLE summaries (
    since timestamptz NOT NULL,
    ends timestamptz NOT NULL,
    past_begins timestamptz NOT NULL,
    low double precision,
    high double precision,
    total double precision,
    rise double precision,
    net double precision,
    seconds double precision,
    is_rough boolean NOT NULL,
    goes_on boolean NOT NULL,
    device text NOT NULL,
    field text NOT NULL,
    least_unit text,
    greatest_unit text,
    PRIMARY KEY (device, field, since)
);

-- An observation can arrive for a day that is summarised, as after a wrong clock. The pin then goes
-- back to that day's start. One at midnight also bears on the day that ends there.
CREATE FUNCTION doubt_summaries() RETURNS trigger AS $$
BEGIN
    UPDATE pins SET value = to_char(earliest - interval '1 microsecond', 'YYYY-MM-DD')
    FROM (SELECT min(at) AT TIME ZONE 'UTC' AS earliest FROM arrived) it
    WHERE CASE WHEN name = 'summarised_until' THEN earliest <= value::date END
      AND name = 'summarised_until';
    RETURN NULL;
END
$$ LANGUAGE plpgsql;
CREATE TRIGGER doubt_summaries AFTER INSERT ON observed REFERENCING NEW TABLE AS arrived
    FOR EACH STATEMENT EXECUTE FUNCTION doubt_summaries();

-- migrate: rollback
