-- Identical content is stored once, under its BLAKE3 hash.
CREATE TABLE blobs (hash TEXT PRIMARY KEY, bytes BLOB NOT NULL);

-- Blobs that were captured for an edit which has not ended. `since` is set by the first prune that sees them.
CREATE TABLE holds (hash TEXT PRIMARY KEY, count INTEGER NOT NULL, since INTEGER) WITHOUT ROWID;

-- One move of a set of files; `Kind` in store.rs says what each kind is, and `name` is its id.
-- The origin and the cause are set for changes, trials and gaps.
CREATE TABLE entries (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    at INTEGER NOT NULL,
    session TEXT,
    title TEXT,
    directory TEXT,
    turn INTEGER,
    prompt TEXT,
    cause TEXT,
    UNIQUE (kind, name)
);

-- A side with no blob is an absent file if its mode is 0, and an unrecorded one if its mode is NULL.
CREATE TABLE steps (
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    file INTEGER NOT NULL,
    path TEXT NOT NULL,
    before_blob TEXT,
    before_mode INTEGER,
    after_blob TEXT,
    after_mode INTEGER,
    made_folder TEXT,
    PRIMARY KEY (entry, file)
) WITHOUT ROWID;

-- The parts of a change that `rewrite` took back if it is a rollback, or put back if it is a redo.
-- A file that went whole is hunk 0 of 1, so that it needs no diff.
CREATE TABLE marks (
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    file INTEGER NOT NULL,
    hunk INTEGER NOT NULL,
    hunks INTEGER NOT NULL,
    rewrite INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE
);
CREATE INDEX marks_by_entry ON marks (entry);
CREATE INDEX marks_by_rewrite ON marks (rewrite);
