-- The system prompt and the tools are kept with a session, because they must never change in it.
CREATE TABLE sessions (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    title   TEXT NOT NULL,
    system  TEXT NOT NULL,
    tools   TEXT NOT NULL,
    updated INTEGER NOT NULL
);

-- A round has no outcome while it runs, or after a crash.
CREATE TABLE rounds (
    session INTEGER NOT NULL REFERENCES sessions,
    number  INTEGER NOT NULL,
    mode    TEXT NOT NULL,
    draft   INTEGER,
    fence   INTEGER,
    outcome TEXT,
    PRIMARY KEY (session, number)
);

-- The transcript, which the writer sees.
CREATE TABLE items (
    session INTEGER NOT NULL REFERENCES sessions,
    id      INTEGER NOT NULL,
    round   INTEGER NOT NULL,
    turn    INTEGER NOT NULL,
    body    TEXT NOT NULL,
    PRIMARY KEY (session, id)
);

-- What the model gets is a session's latest context. Each reset starts a new one, and a rewind
-- falls back to the one before.
CREATE TABLE contexts (
    id      INTEGER PRIMARY KEY,
    session INTEGER NOT NULL REFERENCES sessions,
    round   INTEGER NOT NULL,
    style   TEXT NOT NULL
);
CREATE INDEX contexts_by_session ON contexts (session);

CREATE TABLE messages (
    id      INTEGER PRIMARY KEY,
    context INTEGER NOT NULL REFERENCES contexts,
    round   INTEGER NOT NULL,
    message TEXT NOT NULL
);
CREATE INDEX messages_by_context ON messages (context, id);

-- Every reply that was paid for, with the context and the number of messages that asked for it.
-- A rewind sets the round to null: what was spent stays spent.
CREATE TABLE replies (
    id       INTEGER PRIMARY KEY,
    session  INTEGER NOT NULL REFERENCES sessions,
    round    INTEGER,
    is_turn  INTEGER NOT NULL,
    context  INTEGER,
    messages INTEGER NOT NULL,
    reply    TEXT NOT NULL,
    cost     REAL
);
CREATE INDEX replies_by_round ON replies (session, round);

-- What the model has been told of each suggestion, and in which round.
CREATE TABLE told (
    session    INTEGER NOT NULL REFERENCES sessions,
    round      INTEGER NOT NULL,
    suggestion INTEGER NOT NULL,
    state      TEXT NOT NULL,
    PRIMARY KEY (session, round, suggestion)
);

-- Each text that a brief has had. One with no session was written before the first prompt, or
-- has outlived its session. The round is set where the model made the change.
CREATE TABLE briefs (
    id      INTEGER PRIMARY KEY,
    session INTEGER REFERENCES sessions,
    round   INTEGER,
    draft   INTEGER,
    text    TEXT NOT NULL
);

-- A round that goes through a manuscript section by section, and the sections that it has left.
CREATE TABLE passes (
    session     INTEGER NOT NULL REFERENCES sessions,
    round       INTEGER NOT NULL,
    instruction TEXT NOT NULL,
    budget      REAL,
    PRIMARY KEY (session, round)
);

CREATE TABLE sections (
    session INTEGER NOT NULL REFERENCES sessions,
    round   INTEGER NOT NULL,
    number  INTEGER NOT NULL,
    section TEXT NOT NULL,
    PRIMARY KEY (session, round, number)
);
