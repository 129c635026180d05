-- The household's own phrases
-- depends: 0009_summaries

-- migrate: apply

-- Live until it is forgotten. A forgotten phrase's row keeps neither its words nor its meaning.
CREATE TABLE phrases (LIKE schedules INCLUDING ALL);

-- migrate: rollback
