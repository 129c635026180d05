-- The message behind each stored sentence
-- depends: 0007_speakers_and_last_use

-- migrate: apply

-- A template and its arguments, from which the sentence can be rendered in any language. The text
-- column holds its English. It is null for people's own words, and for a line that had a quotation
-- redacted or was written before this column existed.
ALTER TABLE thread ADD COLUMN message jsonb;
ALTER TABLE accepted ADD COLUMN message jsonb;
ALTER TABLE outcomes ADD COLUMN message jsonb;
ALTER TABLE happenings ADD COLUMN message jsonb;
ALTER TABLE proposals ADD COLUMN message jsonb;

-- migrate: rollback
