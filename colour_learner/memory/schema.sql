-- Views with their samples, and the tables of history.sql, are the truth. Features are a cache.
CREATE TABLE views (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    colourless INTEGER NOT NULL,
    pointed_size REAL NOT NULL DEFAULT 0
);
CREATE TABLE samples (
    view INTEGER NOT NULL REFERENCES views ON DELETE CASCADE,
    position INTEGER NOT NULL,
    surroundings TEXT NOT NULL,
    png BLOB NOT NULL,
    PRIMARY KEY (view, position)
);
CREATE TABLE features (
    view INTEGER NOT NULL REFERENCES views ON DELETE CASCADE,
    key TEXT NOT NULL,
    vector BLOB NOT NULL,
    PRIMARY KEY (view, key)
);
-- Outlives undo and forget, so that a request that is sent twice never acts twice.
CREATE TABLE requests (id TEXT PRIMARY KEY) WITHOUT ROWID;
-- Written only while the teaching page is served. Purging a word blanks it here too.
CREATE TABLE transcript (
    number INTEGER PRIMARY KEY,
    blankings INTEGER NOT NULL DEFAULT 0,
    id TEXT NOT NULL UNIQUE,
    time REAL NOT NULL,
    kind TEXT NOT NULL,
    tutor TEXT NOT NULL,
    understood TEXT NOT NULL,
    robot TEXT NOT NULL,
    error TEXT NOT NULL,
    cost REAL NOT NULL,
    right_guesses INTEGER NOT NULL,
    wrong_guesses INTEGER NOT NULL
);
