-- What each of a model's turns cost
-- depends: 0001_the_record

-- migrate: apply

-- `id` is the key of the message that began it. `failure` is null if the model gave an answer.
CREATE TABLE turns (
    id uuid PRIMARY KEY,
    at timestamptz NOT NULL,
    person text NOT NULL,
    model text NOT NULL,
    preset text NOT NULL,
    steps integer NOT NULL,
    prompt_tokens integer NOT NULL,
    completion_tokens integer NOT NULL,
    seconds double precision NOT NULL,
    failure text
);
CREATE INDEX ON turns (at);

-- migrate: rollback
