-- What the second format changes in this crate's tables.

-- Each attached file once, in Base64, however many contexts hold it.
CREATE TABLE attachments (
    id   INTEGER PRIMARY KEY,
    size INTEGER NOT NULL,
    data TEXT NOT NULL
);
CREATE INDEX attachments_by_size ON attachments (size);

-- The files of a message, in order. Those with no message wait with a prompt that is not yet sent.
CREATE TABLE attached (
    id         INTEGER PRIMARY KEY,
    message    INTEGER REFERENCES messages ON DELETE CASCADE,
    name       TEXT NOT NULL,
    attachment INTEGER NOT NULL REFERENCES attachments
);
CREATE INDEX attached_by_message ON attached (message);

-- In the first format each message held its own copy.
CREATE TEMP VIEW inline_files AS
    SELECT messages.id AS message, file.key AS place,
           file.value ->> 'name' AS name, file.value ->> 'data' AS data
    FROM messages, json_each(iif(json_valid(message), message, '{}'), '$.attachments') AS file;
INSERT INTO attachments (size, data) SELECT DISTINCT length(data), data FROM inline_files;
INSERT INTO attached (message, name, attachment)
    SELECT message, name,
           (SELECT id FROM attachments WHERE size = length(file.data) AND data = file.data)
    FROM inline_files AS file ORDER BY message, place;
DROP VIEW inline_files;
UPDATE messages SET message = json_remove(message, '$.attachments')
    WHERE id IN (SELECT attached.message FROM attached);
