-- Identical content is stored once, under its BLAKE3 hash.
CREATE TABLE blobs (hash TEXT PRIMARY KEY, bytes BLOB NOT NULL);

-- Blobs that were captured for an edit which has not ended. `since` is set by the first prune that sees them.
CREATE TABLE holds (hash TEXT PRIMARY KEY, count INTEGER NOT NULL, since INTEGER) WITHOUT ROWID;

-- One move of a set of files: an agent's 'change', a 'rollback', or the 'intent' of a write that is under way.
CREATE TABLE entries (seq INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, at INTEGER NOT NULL);

-- A side with no blob is an absent file if its mode is 0, and an unrecorded one if its mode is NULL.
CREATE TABLE steps (
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    path TEXT NOT NULL,
    before_blob TEXT,
    before_mode INTEGER,
    after_blob TEXT,
    after_mode INTEGER,
    made_folder TEXT
);
CREATE INDEX steps_by_entry ON steps (entry);

-- `undone_by` names the rollback, and stays set when that entry is pruned.
CREATE TABLE changes (
    entry INTEGER PRIMARY KEY REFERENCES entries ON DELETE CASCADE,
    id TEXT NOT NULL UNIQUE,
    session TEXT NOT NULL,
    title TEXT NOT NULL,
    directory TEXT NOT NULL,
    turn INTEGER NOT NULL,
    undone_by INTEGER
);
