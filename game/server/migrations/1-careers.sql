-- Times are milliseconds since 1970. Hashes are BLAKE3, in hex.

CREATE TABLE accounts (
    id BIGINT PRIMARY KEY,
    token_hash TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    -- JSON. `credits` repeats its balance, so that the database can check it.
    career TEXT NOT NULL,
    credits BIGINT NOT NULL CHECK (credits >= 0),
    last_entry BIGINT NOT NULL,
    changed_at BIGINT NOT NULL
);

CREATE TABLE ledger (
    account BIGINT NOT NULL REFERENCES accounts (id),
    number BIGINT NOT NULL,
    made_at BIGINT NOT NULL,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    amount BIGINT NOT NULL,
    balance BIGINT NOT NULL,
    PRIMARY KEY (account, number)
);

-- What each command was told, by its Idempotency-Key.
CREATE TABLE answers (
    account BIGINT NOT NULL REFERENCES accounts (id),
    request_key TEXT NOT NULL,
    command TEXT NOT NULL,
    status BIGINT NOT NULL,
    body TEXT NOT NULL,
    made_at BIGINT NOT NULL,
    PRIMARY KEY (account, request_key)
);

CREATE TABLE runs (
    id TEXT PRIMARY KEY,
    account BIGINT NOT NULL REFERENCES accounts (id),
    request_key TEXT NOT NULL,
    seed BIGINT NOT NULL,
    rules_hash TEXT NOT NULL,
    -- JSON: the gear and the tree.
    start TEXT NOT NULL,
    -- The number of the ledger entry that started it, if the client said when it did.
    started BIGINT,
    -- Null until the run is paid for.
    replay_hash TEXT,
    UNIQUE (account, request_key)
);

CREATE INDEX open_runs ON runs (account) WHERE replay_hash IS NULL;

CREATE TABLE move_codes (
    account BIGINT PRIMARY KEY REFERENCES accounts (id),
    code_hash TEXT NOT NULL UNIQUE,
    expires_at BIGINT NOT NULL
);
