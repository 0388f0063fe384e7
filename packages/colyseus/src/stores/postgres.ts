import { randomBytes, randomUUID } from 'node:crypto'
import { FarfieldError } from '@farfield/base'
import type { RegionStore } from '@farfield/net'
import type { Pool } from 'pg'
import * as sql from './statements'

const VERSION = 1

/** The milliseconds that a read or a commit may take. */
const LONGEST_QUERY = 60_000

/** Who may write a region. Each new holder raises the epoch. */
export interface Lease {
  readonly region: string
  readonly epoch: number
  readonly holder: string | null
  /** Whether the holder only stands in for a process that has died. */
  readonly isStandby: boolean
  readonly hasExpired: boolean
  readonly wantedBy: string | null
}

export interface DatabaseOptions {
  url: string
  world: string
  regions: readonly string[]
  /** In seconds. */
  lease: number
  onError(error: unknown): void
}

/** One process's access to a world in PostgreSQL. */
export interface Database {
  /** What this process is called in leases. */
  readonly self: string
  readonly secretKey: string
  /** Extends those of these leases that are still this process's, and returns all the world's. */
  renew(regions: readonly string[]): Promise<Lease[]>
  /** Returns the new epoch, or null if another process was quicker. */
  claim(lease: Lease, isStandby: boolean): Promise<number | null>
  release(region: string, epoch: number): Promise<unknown>
  /** Asks the holder to let go, and keeps others from claiming it, for the length of a lease. */
  ask(region: string): Promise<unknown>
  /** Ends this process's being a mere standby. */
  keep(region: string): Promise<unknown>
  storeOf(region: string, epoch: number): RegionStore
  close(): Promise<unknown>
}

function storeIn(pool: Pool, world: string, region: string, epoch: number): RegionStore {
  let commits = 0
  return {
    async read() {
      const { rows } = await pool.query<[string, Uint8Array]>({
        text: sql.READ,
        values: [world, region],
        rowMode: 'array',
      })
      // Small Buffers are slices of one shared pool, and their `slice` doesn't copy.
      return rows.map(([key, bytes]) => [key, new Uint8Array(bytes)] as const)
    },
    async commit(changes) {
      const keys = [...changes.keys()]
      const [deleted, written] = [keys.filter((key) => !changes.get(key)), keys.filter((key) => changes.get(key))]
      const values = [world, region, epoch, ++commits, deleted, written, written.map((key) => changes.get(key))]
      const { rowCount } = await pool.query(sql.COMMIT, values)
      if (rowCount !== 1)
        throw new FarfieldError(
          `The region "${region}" was not saved, since its lease has changed since epoch ${epoch}.`,
        )
    },
  }
}

export async function openDatabase({ url, world, regions, lease, onError }: DatabaseOptions): Promise<Database> {
  const { default: pg } = await import('pg')
  const createPool = (max: number, timeout: number): Pool =>
    new pg.Pool({
      connectionString: url,
      max,
      connectionTimeoutMillis: timeout,
      query_timeout: timeout,
      keepAlive: true,
    }).on('error', ({ message }) => onError(new FarfieldError(`Lost a connection to PostgreSQL: ${message}.`)))
  // Leases have a connection of their own, so that they never wait behind large commits.
  const [leases, values] = [createPool(1, Math.max(2000, 1000 * lease)), createPool(4, LONGEST_QUERY)]
  const close = () => Promise.all([leases.end(), values.end()])
  const self = randomUUID()
  const ask = (text: string, ...rest: unknown[]) => leases.query(text, [world, ...rest])
  try {
    await leases.query(sql.CREATE_TABLES)
    const [{ version, secretKey }] = (await ask(sql.ADD_WORLD, VERSION, randomBytes(32).toString('hex'))).rows
    if (version !== VERSION)
      throw new Error(`its tables are of version ${version}, and this Farfield reads version ${VERSION}`)
    await ask(sql.ADD_REGIONS, regions, lease)
    return {
      self,
      secretKey,
      async renew(held) {
        if (held.length > 0) await ask(sql.RENEW, self, held, lease)
        return (await ask(sql.SURVEY)).rows
      },
      claim: async ({ region, epoch }, isStandby) =>
        (await ask(sql.CLAIM, region, epoch, self, isStandby, lease)).rows[0]?.epoch ?? null,
      release: (region, epoch) => ask(sql.RELEASE, region, epoch, lease),
      ask: (region) => ask(sql.ASK, region, self, lease),
      keep: (region) => ask(sql.KEEP, region, self),
      storeOf: (region, epoch) => storeIn(values, world, region, epoch),
      close,
    }
  } catch (error) {
    await close()
    const { message, code } = error as NodeJS.ErrnoException
    throw new FarfieldError(`Could not open the world "${world}" in PostgreSQL: ${message || code}.`)
  }
}
