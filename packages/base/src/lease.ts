import { type Arena, type Column, type ColumnType, createArena, SMALL_ARENA } from './arena'
import { FarfieldError } from './errors'

type NumberColumn = Exclude<Column, BigInt64Array | BigUint64Array>

/** What one world, table or index holds of an arena, so that it can give all of it back at once. */
export interface Lease {
  readonly arena: Arena
  /** Returns a column of zeros, which the lease will give back. */
  allocate<T extends Column>(type: ColumnType<T>, length: number): T
  /** Gives a column back early. */
  free(column: Column): void
  /** Returns `column` if it has `length` values. Otherwise it frees it, and returns zeros with room to spare. */
  ensure<T extends Column>(column: T, length: number): T
  /**
   * Returns a function that gives a kernel the address of a column's first `count` values. A column of another
   * type, or from outside the arena, is copied to a spare of `capacity` values first.
   */
  stage(type: ColumnType<NumberColumn>, capacity: number): (column: ArrayLike<number>, count: number) => number
  /** Throws if the lease was disposed, since its bytes may be someone else's by now. */
  checkOpen(): void
  /** Gives every column back. */
  dispose(): void
}

/** Room for the padding and the small parameter blocks of one owner. */
const SLACK = 16384

/**
 * Calls `build` with a lease from `shared`, or from a private arena of `bytes`. If it throws, the arena gets back
 * what was taken. `owner` names the holder in errors.
 */
export function buildOnLease<T>(
  owner: string,
  shared: Arena | undefined,
  bytes: number,
  build: (lease: Lease) => T,
): T {
  const lease = createLease(owner, shared, bytes)
  try {
    return build(lease)
  } catch (error) {
    lease.dispose()
    throw error
  }
}

function createLease(owner: string, shared: Arena | undefined, bytes: number): Lease {
  const arena = shared ?? createArena({ bytes: bytes + SLACK, leastBytes: SMALL_ARENA })
  const columns = new Set<Column>()
  let isOpen = true

  function checkOpen(): void {
    if (!isOpen) throw new FarfieldError(`This ${owner} was disposed. Create a new one.`)
  }

  function allocate<T extends Column>(type: ColumnType<T>, length: number): T {
    checkOpen()
    const column = arena.allocate(type, length)
    columns.add(column)
    return column
  }

  function free(column: Column): void {
    if (columns.delete(column)) arena.free(column)
  }

  return {
    arena,
    allocate,
    free,
    checkOpen,
    ensure<T extends Column>(column: T, length: number): T {
      if (column.length >= length) return column
      const larger = allocate(column.constructor as ColumnType<T>, length + (length >> 2))
      free(column)
      return larger
    },
    stage(type, capacity) {
      let spare: NumberColumn | undefined
      return (column, count) => {
        if (column instanceof type && arena.holds(column)) return column.byteOffset
        spare ??= allocate(type, capacity)
        if (column.length <= Math.min(capacity, count * 16)) spare.set(column)
        else for (let i = 0; i < count; i++) spare[i] = column[i]
        return spare.byteOffset
      }
    },
    dispose() {
      isOpen = false
      for (const column of columns) arena.free(column)
      columns.clear()
      if (!shared) arena.dispose()
    },
  }
}
