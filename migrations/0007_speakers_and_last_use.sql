-- Who was at a shared screen, and when a sign-in was last used
-- depends: 0006_folding

-- migrate: apply

-- The person who had named themselves on a shared screen. `person` is then the screen.
ALTER TABLE intended ADD COLUMN named text;

-- The first use on the last day that a session or a token was used. A token's `label` is its name.
ALTER TABLE passes ADD COLUMN used timestamptz;

-- migrate: rollback
