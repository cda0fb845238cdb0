-- Each lesson becomes an event of its own. Imports of format 1 kept capitals in words.
INSERT INTO events (number, operation, tutor, time)
    SELECT number, 'teach', tutor, taught_at FROM old_lessons;
INSERT INTO lessons SELECT number, number, id, view, tutor, taught_at FROM old_lessons;
INSERT INTO labels
    SELECT lesson, position, attribute, lower_case(word), applies, 'main' FROM old_labels;
INSERT INTO relations
    SELECT lesson, attribute, lower_case(word), lower_case(other), same FROM old_relations;
ALTER TABLE views ADD COLUMN pointed_size REAL NOT NULL DEFAULT 0;
