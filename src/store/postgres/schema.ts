import { editMark } from '../event-store.js';

export const format = 1;
export const channel = 'scorebook';

/** An advisory lock's key: "ScBk" as a number. */
const writeLock = 0x53_63_42_6b;

/**
 * Writers take turns, so positions become visible in order and the last one seen is a safe cursor, whatever gaps a
 * rollback leaves. The whole append is one statement, so the lock is never held while a client thinks or dies.
 *
 * `batch` marks the rows of one call. Calling again after a lost reply finds them, and reports them without adding any.
 */
const appendFunction = `
  CREATE FUNCTION scorebook.append(new_batch uuid, games text[], starts bigint[], counts integer[], lines text)
  RETURNS SETOF text LANGUAGE plpgsql AS $append$
  DECLARE
    all_lines text[] := string_to_array(lines, E'\\n');
    taken integer := 0;
    last bigint;
  BEGIN
    PERFORM pg_advisory_xact_lock(${writeLock});
    FOR i IN 1 .. cardinality(games) LOOP
      SELECT revision INTO last FROM scorebook.events WHERE game = games[i] ORDER BY revision DESC LIMIT 1;
      IF coalesce(last + 1, 0) = starts[i] THEN
        INSERT INTO scorebook.events (game, revision, batch, line)
          SELECT games[i], starts[i] + n - 1, new_batch, line
          FROM unnest(all_lines[taken + 1 : taken + counts[i]]) WITH ORDINALITY AS added (line, n) ORDER BY n;
        PERFORM pg_notify('${channel}', games[i]);
        RETURN NEXT games[i];
      ELSIF EXISTS (SELECT FROM scorebook.events WHERE game = games[i] AND revision = starts[i] AND batch = new_batch) THEN
        RETURN NEXT games[i];
      END IF;
      taken := taken + counts[i];
    END LOOP;
  END $append$`;

const noteEdit = `INSERT INTO scorebook.pins VALUES ('${editMark}', gen_random_uuid())
  ON CONFLICT (name) DO UPDATE SET value = excluded.value`;

const editTrigger = `
  CREATE OR REPLACE FUNCTION scorebook.note_edit() RETURNS trigger LANGUAGE plpgsql AS $note$ BEGIN
    ${noteEdit};
    RETURN NULL;
  END $note$;
  CREATE TRIGGER note_edit AFTER UPDATE OR DELETE OR TRUNCATE ON scorebook.events EXECUTE FUNCTION scorebook.note_edit()`;

export const hasEditTrigger = `
  EXISTS (SELECT FROM pg_trigger WHERE tgrelid = to_regclass('scorebook.events') AND tgname = 'note_edit')`;

/**
 * For a database that an earlier release created, and that may have been edited unseen. A user who may not add it, or
 * not now, goes on without it.
 */
export const addEditTrigger = `
  DO $add$ BEGIN
    SET LOCAL lock_timeout = '2s';
    PERFORM pg_advisory_xact_lock(${writeLock});
    IF ${hasEditTrigger} THEN RETURN; END IF;
    ${editTrigger};
    ${noteEdit};
  EXCEPTION WHEN insufficient_privilege OR read_only_sql_transaction OR lock_not_available THEN RETURN;
  END $add$`;

/** One transaction under the lock, because IF NOT EXISTS alone fails when two servers start together. */
export const createSchema = `
  DO $create$ BEGIN
    PERFORM pg_advisory_xact_lock(${writeLock});
    IF EXISTS (SELECT FROM pg_tables WHERE schemaname = 'scorebook' AND tablename = 'format') THEN RETURN; END IF;
    IF NOT EXISTS (SELECT FROM pg_namespace WHERE nspname = 'scorebook') THEN CREATE SCHEMA scorebook; END IF;

    CREATE TABLE scorebook.format AS SELECT ${format} AS version;
    CREATE TABLE scorebook.events (
      position bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
      game text COLLATE "C" NOT NULL,
      revision bigint NOT NULL,
      batch uuid NOT NULL,
      line text NOT NULL,
      UNIQUE (game, revision)
    );
    CREATE TABLE scorebook.pins (name text PRIMARY KEY, value text NOT NULL);
    INSERT INTO scorebook.pins VALUES ('id', gen_random_uuid());
    ${appendFunction};
    ${editTrigger};
  END $create$`;
