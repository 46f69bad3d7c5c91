CREATE TABLE packs (
    hash TEXT PRIMARY KEY,
    content BYTEA NOT NULL
);

CREATE TABLE publications (
    number BIGINT PRIMARY KEY,
    made_at BIGINT NOT NULL,
    -- JSON: the pack's hash and name, its skins, and its price lists.
    publication TEXT NOT NULL
);
