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
    fence   INTEGER,
    outcome TEXT,
    PRIMARY KEY (session, number)
);

-- Every reply, even one that the context leaves out, with how many messages its request held.
-- A rewind sets the round to null: what was spent stays spent.
CREATE TABLE turns (
    id       INTEGER PRIMARY KEY,
    session  INTEGER NOT NULL REFERENCES sessions,
    round    INTEGER,
    messages INTEGER NOT NULL,
    reply    TEXT NOT NULL,
    cost     REAL
);
CREATE INDEX turns_by_round ON turns (session, round);

-- The transcript, which the writer sees.
CREATE TABLE items (
    session INTEGER NOT NULL REFERENCES sessions,
    id      INTEGER NOT NULL,
    round   INTEGER NOT NULL,
    turn    INTEGER NOT NULL,
    body    TEXT NOT NULL,
    PRIMARY KEY (session, id)
);

-- The context, which the model gets.
CREATE TABLE messages (
    id      INTEGER PRIMARY KEY,
    session INTEGER NOT NULL REFERENCES sessions,
    round   INTEGER NOT NULL,
    message TEXT NOT NULL
);
CREATE INDEX messages_by_session ON messages (session, id);

-- What the model has been told of each suggestion, and in which round.
CREATE TABLE told (
    session    INTEGER NOT NULL REFERENCES sessions,
    round      INTEGER NOT NULL,
    suggestion INTEGER NOT NULL,
    state      TEXT NOT NULL,
    PRIMARY KEY (session, round, suggestion)
);
