-- No table changes. Entries, posts and games gain fields for stories, portraits and lobbies, which an earlier
-- release cannot read. This number makes it refuse the file, and say why.
SELECT 1
