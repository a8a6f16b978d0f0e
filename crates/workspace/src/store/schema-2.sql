-- What the second format changes in this crate's tables.

-- The file's Unix permissions when it was last read, for when it is restored after a deletion.
ALTER TABLE drafts ADD COLUMN mode INTEGER;

-- The bytes of a file that was not UTF-8. Its version holds them as text, as far as they can be read.
CREATE TABLE originals (
    draft INTEGER NOT NULL REFERENCES drafts,
    version INTEGER NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (draft, version)
);
