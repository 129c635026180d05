-- The three kinds of truth, their outcomes, the thread and who may sign in
-- depends:

-- migrate: apply

-- What somebody asked.
CREATE TABLE intended (
    id uuid PRIMARY KEY,
    at timestamptz NOT NULL,
    deadline timestamptz NOT NULL,
    person text NOT NULL,
    speaker text NOT NULL,
    channel text NOT NULL,
    as_words boolean NOT NULL,
    cause_kind text,
    cause uuid,
    batch uuid NOT NULL,
    device text NOT NULL,
    action text NOT NULL,
    arguments jsonb NOT NULL
);
CREATE INDEX ON intended (device, at);
CREATE INDEX ON intended (batch);
CREATE INDEX ON intended (person, at);

-- What a device's actor cleared to be sent. Home Assistant may never have heard it.
-- `call` is null where the decision was to send nothing. `before` is the state it was made on.
CREATE TABLE accepted (
    command uuid PRIMARY KEY REFERENCES intended,
    at timestamptz NOT NULL,
    says text NOT NULL,
    call jsonb,
    expectation jsonb NOT NULL,
    before jsonb NOT NULL,
    scale text NOT NULL
);

-- What Home Assistant reported. With neither a number nor a word, the field stopped being reported.
-- `cause` is dobby (with its command), outside (with its origin, if Home Assistant named one),
-- or found: the state on first sight after a gap, which changed at some time unknown.
CREATE TABLE observed (
    at timestamptz NOT NULL,
    number double precision,
    command uuid,
    assumed boolean NOT NULL,
    device text NOT NULL,
    field text NOT NULL,
    word text,
    unit text NOT NULL,
    cause text NOT NULL,
    origin text,
    PRIMARY KEY (device, field, at)
) PARTITION BY RANGE (at);

CREATE FUNCTION make_observed_month(year integer, month integer) RETURNS void AS $$
DECLARE
    first timestamp := make_timestamp(year, month, 1, 0, 0, 0);
BEGIN
    EXECUTE format(
        'CREATE TABLE IF NOT EXISTS %I PARTITION OF observed FOR VALUES FROM (%L) TO (%L)',
        to_char(first, '"observed_"YYYY_MM'),
        first AT TIME ZONE 'UTC',
        (first + interval '1 month') AT TIME ZONE 'UTC'
    );
END
$$ LANGUAGE plpgsql;

-- When nothing was observed, and why. With no device it is the whole house.
CREATE TABLE gaps (
    id uuid PRIMARY KEY,
    device text,
    started timestamptz NOT NULL,
    ended timestamptz,
    reason text NOT NULL
);
CREATE INDEX ON gaps (device, started);
CREATE INDEX ON gaps (id) WHERE ended IS NULL;

-- How a command ended. It cites each expected field's latest observation up to `observed_at`.
CREATE TABLE outcomes (
    command uuid NOT NULL REFERENCES intended,
    outcome text NOT NULL CHECK (
        outcome IN ('refused', 'confirmed', 'held', 'not_known', 'superseded', 'unverifiable')
    ),
    position bigint GENERATED ALWAYS AS IDENTITY,
    at timestamptz NOT NULL,
    reason text NOT NULL,
    rule text,
    observed_at timestamptz,
    PRIMARY KEY (command, outcome),
    CONSTRAINT no_confirmation_without_an_observation
        CHECK (outcome <> 'confirmed' OR observed_at IS NOT NULL)
);
-- Only not_known may be followed by another outcome.
CREATE UNIQUE INDEX one_last_word ON outcomes (command) WHERE outcome <> 'not_known';

-- A HELD or NOT KNOWN taken off its card, by a person or (with none) by a later report.
CREATE TABLE cleared (
    command uuid NOT NULL REFERENCES intended,
    outcome text NOT NULL,
    at timestamptz NOT NULL,
    person text,
    PRIMARY KEY (command, outcome)
);

CREATE FUNCTION refuse_rewriting() RETURNS trigger AS $$
BEGIN
    RAISE EXCEPTION 'the table % is append-only', TG_TABLE_NAME;
END
$$ LANGUAGE plpgsql;
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON intended
    FOR EACH ROW EXECUTE FUNCTION refuse_rewriting();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON accepted
    FOR EACH ROW EXECUTE FUNCTION refuse_rewriting();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON observed
    FOR EACH ROW EXECUTE FUNCTION refuse_rewriting();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON outcomes
    FOR EACH ROW EXECUTE FUNCTION refuse_rewriting();

-- One connection writes this, so ids commit in order and a reader's cursor skips nothing.
-- `key` makes a repeated write harmless. With no `audience`, a line is for everyone.
CREATE TABLE thread (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    key uuid NOT NULL UNIQUE,
    at timestamptz NOT NULL,
    kind text NOT NULL,
    author text,
    speaker text NOT NULL,
    text text NOT NULL,
    audience text[],
    devices text[] NOT NULL,
    commands uuid[] NOT NULL,
    detail jsonb NOT NULL
);

-- Sign-in links, short codes, browser sessions and bearer tokens. Only hashes are kept.
CREATE TABLE passes (
    hash bytea PRIMARY KEY,
    id bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
    kind text NOT NULL CHECK (kind IN ('link', 'code', 'session', 'token')),
    person text NOT NULL,
    agent boolean NOT NULL DEFAULT false,
    read_only boolean NOT NULL DEFAULT false,
    label text NOT NULL DEFAULT '',
    made timestamptz NOT NULL,
    expires timestamptz,
    ended timestamptz
);

-- Something that waits for a person's agreement. `subject` is what it is about, so that one thing
-- is not proposed twice at once. `answer` is proceeded, declined or withdrawn.
CREATE TABLE proposals (
    id uuid PRIMARY KEY,
    position bigint GENERATED ALWAYS AS IDENTITY,
    at timestamptz NOT NULL,
    kind text NOT NULL,
    subject text NOT NULL,
    title text NOT NULL,
    payload jsonb NOT NULL,
    answer text,
    answered timestamptz,
    answerer text
);
CREATE UNIQUE INDEX one_proposal_at_a_time ON proposals (kind, subject) WHERE answer IS NULL;

-- What is remembered of Home Assistant: the units at first contact, and each entity's registry id.
CREATE TABLE pins (
    name text PRIMARY KEY,
    value text NOT NULL
);

CREATE TABLE runs (
    id uuid PRIMARY KEY,
    position bigint GENERATED ALWAYS AS IDENTITY,
    started timestamptz NOT NULL,
    last_seen timestamptz NOT NULL
);

-- migrate: rollback
