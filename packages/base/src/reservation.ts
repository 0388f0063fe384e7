// The memory behind arenas. An engine collects all its garbage for every 64 MiB or so that is reserved, written or not,
// which would be a third of the time of a program that plays hundreds of games. So a disposed arena leaves the part
// that it never touched to the next one. Its own columns stay apart from the next one's, should anything still use them.
import { FarfieldError } from './errors'

/** Whether hot loops run as WebAssembly SIMD, or as their TypeScript twins. Both give the same results. */
export type Kernels = 'simd' | 'scalar'

export interface Reservation {
  readonly kernels: Kernels
  readonly memory: WebAssembly.Memory | null
  readonly buffer: ArrayBuffer
  /** Everything from here on is zero, and nobody else's. */
  readonly start: number
}

export const PAGE = 65536
export const LINE = 64
/** Kernels read whole batches, which may reach this far past a column's end. They never write there. */
const OVERREAD = 512
const MOST_LEFTOVERS = 16

// A module with one function that makes a SIMD value.
const SIMD_PROBE = 'AGFzbQEAAAABBQFgAAF7AwIBAAoIAQYAQQD9Dws='

const leftovers: Reservation[] = []
/** Leftovers are let go after a collection, since their arenas' pages stay in memory for as long as they do. */
let sweeper: FinalizationRegistry<void> | undefined

/** What is reserved beyond `bytes` once arenas are being disposed. Small ones cost little, and huge ones are few. */
const headroomFor = (bytes: number): number => (bytes >= 64 * PAGE && bytes <= 2048 * PAGE ? bytes >> 2 : 0)

const roomIn = ({ buffer, start }: Reservation): number => buffer.byteLength - start - OVERREAD

export const compile = (wasm: string): WebAssembly.Module =>
  new WebAssembly.Module(Uint8Array.from(atob(wasm), (character) => character.charCodeAt(0)))

function reserveAnew(bytes: number, kernels: Kernels): Reservation {
  // Kernels take address 0 to mean "no column".
  const [start, size] = [LINE, LINE + bytes + OVERREAD]
  if (kernels === 'scalar') return { kernels, memory: null, buffer: new ArrayBuffer(size), start }
  compile(SIMD_PROBE)
  const pages = Math.ceil(size / PAGE)
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages })
  return { kernels, memory, buffer: memory.buffer, start }
}

/** It falls back to the twins under a strict content security policy, without SIMD, or when the engine has no memory left. */
export function reserve(bytes: number, kernels: Kernels): Reservation {
  const headroom = sweeper ? headroomFor(bytes) : 0
  const fits = (each: Reservation): boolean =>
    each.kernels === kernels && roomIn(each) >= bytes && roomIn(each) <= bytes + 2 * headroom
  const index = headroom > 0 ? leftovers.findIndex(fits) : -1
  if (index >= 0) return leftovers.splice(index, 1)[0]

  let cause: unknown
  for (const kind of new Set([kernels, 'scalar'] as const)) {
    for (const size of new Set([bytes + headroom, bytes])) {
      try {
        return reserveAnew(size, kind)
      } catch (error) {
        cause = error
      }
    }
  }
  throw new FarfieldError(`This device has no room for an arena of ${bytes} bytes. Lower its bytes, or the capacity.`, {
    cause,
  })
}

/** Offers what is left of a reservation to the next arena of about `bytes`. */
export function leave(rest: Reservation, bytes: number): void {
  if (headroomFor(bytes) === 0) return
  sweeper ??= new FinalizationRegistry(() => leftovers.splice(0))
  if (roomIn(rest) < bytes) return
  if (leftovers.length === 0) sweeper.register({}, undefined)
  if (leftovers.push(rest) > MOST_LEFTOVERS) leftovers.shift()
}
