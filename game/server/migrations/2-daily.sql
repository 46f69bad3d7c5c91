-- Days are dates in UTC, such as 2027-01-31.

ALTER TABLE runs ADD COLUMN day TEXT;

CREATE TABLE daily_seeds (
    day TEXT PRIMARY KEY,
    seed BIGINT NOT NULL
);

CREATE TABLE leaderboard (
    run TEXT PRIMARY KEY REFERENCES runs (id),
    day TEXT NOT NULL,
    account BIGINT NOT NULL REFERENCES accounts (id),
    score BIGINT NOT NULL,
    made_at BIGINT NOT NULL,
    -- JSON: the rooms, the kills and so on.
    tally TEXT NOT NULL,
    ticks BIGINT NOT NULL,
    -- JSON, gzipped.
    replay BYTEA NOT NULL,
    UNIQUE (day, account)
);

CREATE INDEX ranking ON leaderboard (day, score DESC, made_at, run);

-- Hashes of when each entry's first kills came, which a copy of it would share.
CREATE TABLE openings (
    day TEXT NOT NULL,
    hash TEXT NOT NULL,
    PRIMARY KEY (day, hash)
);
