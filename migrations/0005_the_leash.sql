-- The AI's runs, the plans that people agreed to, and the household's facts
-- depends: 0004_favourites

-- migrate: apply

-- One run of the model with its whole transcript. Live while it is under way.
CREATE TABLE transcripts (LIKE schedules INCLUDING ALL);
CREATE INDEX ON transcripts (position);
-- A proposal's steps, once somebody has pressed Proceed. Live until the last has ended.
CREATE TABLE plans (LIKE schedules INCLUDING ALL);
-- Live until it is forgotten.
CREATE TABLE facts (LIKE schedules INCLUDING ALL);
-- Who said that they were at the shared screen that is its `person`.
ALTER TABLE turns ADD COLUMN named text;
CREATE INDEX ON thread ((detail ->> 'run')) WHERE kind = 'review';

-- migrate: rollback
