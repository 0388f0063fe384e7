// Each is a single statement, and so a transaction in which a process that freezes can hold no lock.
// $1 is always the world. All times are the database's own.

/** Processes that start together would otherwise race to create the same table. */
export const CREATE_TABLES = `
  SELECT pg_advisory_xact_lock(hashtext('farfield_tables'));
  CREATE TABLE IF NOT EXISTS farfield_worlds (
    world text PRIMARY KEY,
    version integer NOT NULL,
    secret_key text NOT NULL
  );
  CREATE TABLE IF NOT EXISTS farfield_leases (
    world text REFERENCES farfield_worlds ON DELETE CASCADE,
    region text,
    epoch integer NOT NULL DEFAULT 0,
    last_commit bigint NOT NULL DEFAULT 0,
    holder text,
    is_standby boolean NOT NULL DEFAULT false,
    expires timestamptz NOT NULL,
    wanted_by text,
    wanted_until timestamptz NOT NULL DEFAULT '-infinity',
    PRIMARY KEY (world, region)
  );
  CREATE TABLE IF NOT EXISTS farfield_values (
    world text REFERENCES farfield_worlds ON DELETE CASCADE,
    region text,
    key text COLLATE "C",
    bytes bytea NOT NULL,
    PRIMARY KEY (world, region, key)
  )`

export const ADD_WORLD = `
  INSERT INTO farfield_worlds VALUES ($1, $2, $3)
  ON CONFLICT (world) DO UPDATE SET world = excluded.world
  RETURNING version, secret_key AS "secretKey"`

export const ADD_REGIONS = `
  INSERT INTO farfield_leases (world, region, expires)
  SELECT $1, unnest($2::text[]), now() + make_interval(secs => $3)
  ON CONFLICT DO NOTHING`

export const RENEW = `
  UPDATE farfield_leases SET expires = now() + make_interval(secs => $4)
  WHERE world = $1 AND holder = $2 AND region = ANY($3::text[])`

export const SURVEY = `
  SELECT region, epoch, holder, is_standby AS "isStandby", expires < now() AS "hasExpired",
    CASE WHEN wanted_until > now() THEN wanted_by END AS "wantedBy"
  FROM farfield_leases WHERE world = $1`

export const CLAIM = `
  UPDATE farfield_leases
  SET epoch = epoch + 1, last_commit = 0, holder = $4, is_standby = $5,
    expires = now() + make_interval(secs => $6), wanted_by = NULL, wanted_until = '-infinity'
  WHERE world = $1 AND region = $2 AND epoch = $3
    AND (holder IS NULL OR expires < now()) AND (wanted_by = $4 OR wanted_until < now())
  RETURNING epoch`

/** A standby waits for `expires`, and others only for there to be no holder. */
export const RELEASE = `
  UPDATE farfield_leases SET holder = NULL, expires = now() + make_interval(secs => $4)
  WHERE world = $1 AND region = $2 AND epoch = $3`

export const ASK = `
  UPDATE farfield_leases SET wanted_by = $3, wanted_until = now() + make_interval(secs => $4)
  WHERE world = $1 AND region = $2 AND (wanted_by = $3 OR wanted_until < now())`

export const KEEP = `UPDATE farfield_leases SET is_standby = false WHERE world = $1 AND region = $2 AND holder = $3`

export const READ = `SELECT key, bytes FROM farfield_values WHERE world = $1 AND region = $2`

/**
 * Nothing is written unless the lease's row is, and its lock makes a claim wait until this is done. A commit that timed
 * out may still be on its way. So commits are numbered, which stops it from landing after its retry. And if it lands while
 * the retry waits for the lock, the retry fails, since it can't see the rows that it would have to delete.
 */
export const COMMIT = `
  WITH lease AS (
    UPDATE farfield_leases SET last_commit = $4
    WHERE world = $1 AND region = $2 AND epoch = $3 AND holder IS NOT NULL AND last_commit < $4
      AND last_commit = (SELECT last_commit FROM farfield_leases WHERE world = $1 AND region = $2)
    RETURNING 1
  ), deleted AS (
    DELETE FROM farfield_values
    WHERE world = $1 AND region = $2 AND key = ANY($5::text[]) AND EXISTS (SELECT FROM lease)
  ), written AS (
    INSERT INTO farfield_values
    SELECT $1, $2, key, bytes FROM unnest($6::text[], $7::bytea[]) AS change (key, bytes)
    WHERE EXISTS (SELECT FROM lease)
    ON CONFLICT (world, region, key) DO UPDATE SET bytes = excluded.bytes
  )
  SELECT FROM lease`
