-- No table changes. States gain fields for systems, maps and scenes, which an earlier release cannot read.
-- This number makes it refuse the file, and say why.
SELECT 1
