-- The devices that each person keeps at the top of their board
-- depends: 0003_schedules_and_watches

-- migrate: apply

CREATE TABLE favourites (
    person text NOT NULL,
    device text NOT NULL,
    position bigint GENERATED ALWAYS AS IDENTITY,
    PRIMARY KEY (person, device)
);

-- migrate: rollback
