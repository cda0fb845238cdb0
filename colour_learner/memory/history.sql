-- The history: what stands is found by replaying the events that are not undone, in order.
CREATE TABLE events (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    operation TEXT NOT NULL,
    tutor TEXT NOT NULL,
    namespace TEXT, -- Null for a lesson of format 1, which any robot may take back.
    time REAL NOT NULL,
    word TEXT NOT NULL DEFAULT '',
    other TEXT NOT NULL DEFAULT '',
    attribute TEXT NOT NULL DEFAULT '',
    undone_at REAL,
    redone_at REAL,
    last_line INTEGER NOT NULL DEFAULT 0 -- How far a forgetting reaches in the transcript.
);
-- A lesson's id comes again when an import brings back a part of it that was forgotten.
CREATE TABLE lessons (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    event INTEGER NOT NULL REFERENCES events ON DELETE CASCADE,
    id TEXT NOT NULL,
    view INTEGER REFERENCES views,
    tutor TEXT NOT NULL,
    taught_at REAL NOT NULL
);
CREATE INDEX lessons_of_event ON lessons (event);
CREATE INDEX lessons_of_view ON lessons (view);
CREATE TABLE labels (
    lesson INTEGER NOT NULL REFERENCES lessons ON DELETE CASCADE,
    position INTEGER NOT NULL,
    attribute TEXT NOT NULL,
    word TEXT NOT NULL,
    applies INTEGER NOT NULL,
    extent TEXT NOT NULL,
    PRIMARY KEY (lesson, position)
) WITHOUT ROWID;
CREATE TABLE relations (
    lesson INTEGER PRIMARY KEY REFERENCES lessons ON DELETE CASCADE,
    attribute TEXT NOT NULL,
    word TEXT NOT NULL,
    other TEXT NOT NULL,
    same INTEGER NOT NULL
);
