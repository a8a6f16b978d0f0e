CREATE TABLE drafts (
    id INTEGER PRIMARY KEY,
    path TEXT NOT NULL UNIQUE,
    -- Of the file as it was last read or written. Null until then.
    size INTEGER,
    hash BLOB,
    -- How many journal entries that file holds. Later ones are unsaved.
    saved INTEGER NOT NULL DEFAULT 0,
    -- Whether it began as a suggestion, so that taking that back is to leave no file.
    suggested INTEGER NOT NULL DEFAULT 0,
    -- Whether the last walk of the folder found no file for it.
    absent INTEGER NOT NULL DEFAULT 0
);

-- The text that a draft's journal starts from.
CREATE TABLE checkpoints (
    draft INTEGER PRIMARY KEY REFERENCES drafts,
    text TEXT NOT NULL
);

CREATE TABLE journal (
    draft INTEGER NOT NULL REFERENCES drafts,
    entry INTEGER NOT NULL,
    pieces TEXT NOT NULL,
    PRIMARY KEY (draft, entry)
) WITHOUT ROWID;

CREATE TABLE suggestions (
    id INTEGER PRIMARY KEY,
    draft INTEGER NOT NULL REFERENCES drafts,
    -- The journal entry after which the anchor in `body` was true.
    entry INTEGER NOT NULL,
    body TEXT NOT NULL,
    state TEXT AS (body ->> '$.state') STORED,
    session INTEGER AS (body ->> '$.origin.session') STORED
);
CREATE INDEX suggestions_by_draft ON suggestions (draft, state);
CREATE INDEX suggestions_by_session ON suggestions (session);

CREATE TABLE notes (
    id INTEGER PRIMARY KEY,
    draft INTEGER NOT NULL REFERENCES drafts,
    -- As for a suggestion.
    entry INTEGER NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX notes_by_draft ON notes (draft);

CREATE TABLE versions (
    draft INTEGER NOT NULL REFERENCES drafts,
    id INTEGER NOT NULL,
    time INTEGER NOT NULL,
    cause TEXT NOT NULL,
    words INTEGER NOT NULL,
    -- The latest version up to this one whose body is a whole text. Each after it holds the
    -- changes from the one before.
    base INTEGER NOT NULL,
    body TEXT NOT NULL,
    UNIQUE (draft, id)
);

CREATE TABLE remembered (
    key TEXT PRIMARY KEY,
    value
) WITHOUT ROWID;
