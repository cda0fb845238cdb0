-- Lessons, with their labels, relations, views and samples, are the truth. Features are a cache.
CREATE TABLE views (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    colourless INTEGER NOT NULL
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
CREATE TABLE lessons (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    view INTEGER REFERENCES views,
    tutor TEXT NOT NULL,
    taught_at REAL NOT NULL
);
CREATE INDEX lessons_by_view ON lessons (view);
CREATE INDEX lessons_by_time ON lessons (taught_at);
CREATE TABLE labels (
    lesson INTEGER NOT NULL REFERENCES lessons ON DELETE CASCADE,
    position INTEGER NOT NULL,
    attribute TEXT NOT NULL,
    word TEXT NOT NULL,
    applies INTEGER NOT NULL,
    PRIMARY KEY (lesson, position)
) WITHOUT ROWID;
CREATE TABLE relations (
    lesson INTEGER PRIMARY KEY REFERENCES lessons ON DELETE CASCADE,
    attribute TEXT NOT NULL,
    word TEXT NOT NULL,
    other TEXT NOT NULL,
    same INTEGER NOT NULL
);
-- Outlives undo and forget, so that a request that is sent twice never acts twice.
CREATE TABLE requests (id TEXT PRIMARY KEY) WITHOUT ROWID;
-- Written only while the teaching page is served. Forgetting a word blanks it here too.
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
