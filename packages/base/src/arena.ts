import { checkInteger, FarfieldError } from './errors'
import { FreeList } from './free-list'
import { compile, type Kernels, LINE, leave, PAGE, type Reservation, reserve } from './reservation'

/** A typed array that holds one value for each row. */
export type Column =
  | Int8Array
  | Uint8Array
  | Int16Array
  | Uint16Array
  | Int32Array
  | Uint32Array
  | BigInt64Array
  | BigUint64Array
  | Float32Array
  | Float64Array

/** The constructor of a column, such as `Float64Array`. */
export interface ColumnType<T extends Column> {
  new (buffer: ArrayBuffer, byteOffset: number, length: number): T
  readonly BYTES_PER_ELEMENT: number
}

/** What `createArena` takes. */
export interface ArenaOptions {
  /** The reservation, which never grows. Pages cost nothing until they are written. Default 256 MiB. */
  bytes?: number
  /** If the device refuses `bytes`, the arena halves until it fits, but not below this. Default: `bytes`, or 16 MiB without. */
  leastBytes?: number
  /** `'scalar'` runs the TypeScript twins. `'simd'`, the default, falls back to them where it must. */
  kernels?: Kernels
}

/** One block of memory that holds columns where kernels can read them in place. */
export interface Arena {
  /** Which kernels run on this arena's columns. */
  readonly kernels: Kernels
  /** The size that the arena was given in the end. */
  readonly bytes: number
  /** The bytes that its columns take now. */
  readonly usedBytes: number
  /** Returns a column of zeros. It starts on a 64-byte line, and is padded to the end of one. */
  allocate<T extends Column>(type: ColumnType<T>, length: number): T
  /** Gives a column's memory back. Don't use the column afterwards. */
  free(column: Column): void
  /** Whether a kernel can read `column` without a copy. */
  holds(column: ArrayBufferView): boolean
  /** The exports of a base64 WebAssembly module over this arena, or null where the twins run. */
  link<Exports>(wasm: string): Exports | null
  /** Lets the memory go, once nothing else refers to its columns. */
  dispose(): void
}

export const SMALL_ARENA = 16 * 1024 * 1024
const MAX_BYTES = 65535 * PAGE

class MemoryArena implements Arena {
  readonly kernels: Kernels
  usedBytes = 0
  private reserved: Reservation | null
  private readonly freeList: FreeList
  private readonly blocks = new Map<Column, number>()
  private readonly linked = new Map<string, unknown>()
  /** Nothing above this was ever handed out, so it is still zero and need not be touched. */
  private highWater: number

  constructor(
    readonly bytes: number,
    kernels: Kernels,
  ) {
    this.reserved = reserve(bytes, kernels)
    this.kernels = this.reserved.kernels
    this.highWater = this.reserved.start
    this.freeList = new FreeList(this.highWater, this.highWater + bytes)
  }

  allocate<T extends Column>(type: ColumnType<T>, length: number): T {
    if (!this.reserved) throw new FarfieldError('This arena was disposed. Create a new one.')
    const { buffer } = this.reserved
    checkInteger("A column's length", length, 0, Number.MAX_SAFE_INTEGER)
    const size = Math.max(1, Math.ceil((length * type.BYTES_PER_ELEMENT) / LINE)) * LINE
    const start = this.freeList.take(size)
    if (start < 0) {
      throw new FarfieldError(
        `An arena of ${this.bytes} bytes, with ${this.usedBytes} in use, has no room for ${size} more. ` +
          'Pass an arena made with more bytes, or more extraBytes to createSimulation.',
      )
    }
    if (start < this.highWater) new Uint8Array(buffer, start, Math.min(size, this.highWater - start)).fill(0)
    this.highWater = Math.max(this.highWater, start + size)
    this.usedBytes += size
    const column = new type(buffer, start, length)
    this.blocks.set(column, size)
    return column
  }

  free(column: Column): void {
    if (!this.reserved) return
    const size = this.blocks.get(column)
    if (size === undefined) throw new FarfieldError('This column was already freed, or is not from this arena.')
    this.blocks.delete(column)
    this.freeList.give(column.byteOffset, size)
    this.usedBytes -= size
  }

  holds(column: ArrayBufferView): boolean {
    return column.buffer === this.reserved?.buffer && column.byteOffset >= this.reserved.start
  }

  link<Exports>(wasm: string): Exports | null {
    const memory = this.reserved?.memory
    if (!memory) return null
    if (!this.linked.has(wasm)) {
      this.linked.set(wasm, new WebAssembly.Instance(compile(wasm), { env: { memory } }).exports)
    }
    return this.linked.get(wasm) as Exports
  }

  dispose(): void {
    if (this.reserved) leave({ ...this.reserved, start: this.highWater }, this.bytes)
    this.reserved = null
    this.blocks.clear()
    this.linked.clear()
    this.usedBytes = 0
  }
}

/** Reserves a block of memory, of just under 4 GiB at most, for worlds, tables and indexes to share. */
export function createArena(options: ArenaOptions = {}): Arena {
  const { bytes = 256 * 1024 * 1024, kernels = 'simd', leastBytes = options.bytes ?? SMALL_ARENA } = options
  if (kernels !== 'simd' && kernels !== 'scalar') {
    throw new FarfieldError(`An arena's kernels must be 'simd' or 'scalar', but are '${kernels}'.`)
  }
  checkInteger("An arena's bytes", bytes, LINE, MAX_BYTES - PAGE)
  try {
    return new MemoryArena(bytes, kernels)
  } catch (error) {
    if (!(bytes > leastBytes)) throw error
    return createArena({ bytes: Math.max(Math.floor(bytes / 2), leastBytes), kernels, leastBytes })
  }
}
