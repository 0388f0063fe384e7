// What baked files share: a header with a checksum, some JSON, and arrays. docs/formats.md describes it.
import { checkInteger, FarfieldError } from './errors'
import { hashBytes } from './murmur'

const HASHED_FROM = 12
const HEADER_BYTES = 20
const MOST_BYTES = 0x7fffffff

export interface Format {
  /** Four letters, as a little-endian word. */
  readonly magic: number
  /** The one that is written. Every earlier one is read too. */
  readonly version: number
  /** What to say of some other kind of file. */
  readonly misfit: string
}

/** A byte offset from the end of the JSON, and a number of elements. */
export type Span = readonly [number, number]

interface ArrayType<T> {
  readonly BYTES_PER_ELEMENT: number
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): T
}

export type Store = (array: ArrayBufferView & ArrayLike<number>) => Span
export type Viewer = <T>(Type: ArrayType<T>, span: Span) => T

const padded = (bytes: number): number => 4 * Math.ceil(bytes / 4)

/** `describe` gives the JSON, and stores the arrays that it names. */
export function pack({ magic, version }: Format, describe: (store: Store) => unknown): Uint8Array<ArrayBuffer> {
  const arrays = new Map<number, Uint8Array>()
  let size = 0
  const contents = describe(({ buffer, byteOffset, byteLength, length }) => {
    const at = size
    arrays.set(at, new Uint8Array(buffer, byteOffset, byteLength))
    size += padded(byteLength)
    return [at, length]
  })
  const json = new TextEncoder().encode(JSON.stringify(contents))
  const start = HEADER_BYTES + padded(json.length)
  const bytes = new Uint8Array(checkInteger("A baked file's bytes", start + size, 0, MOST_BYTES))
  bytes.fill(0x20, HEADER_BYTES, start).set(json, HEADER_BYTES)
  for (const [at, array] of arrays) bytes.set(array, start + at)
  const header = new DataView(bytes.buffer)
  for (const [i, word] of [magic, version, 0, bytes.length, start - HEADER_BYTES].entries())
    header.setUint32(4 * i, word, true)
  header.setUint32(8, hashBytes(bytes.subarray(HASHED_FROM)), true)
  return bytes
}

/** Checks a file, and gives its JSON to `assemble`. Errors start with `file`. */
export function unpack<Contents, Result>(
  { magic, version, misfit }: Format,
  source: Uint8Array | ArrayBuffer,
  file: string,
  assemble: (contents: Contents, view: Viewer) => Result,
): Result {
  const refuse = (cause: string): never => {
    throw new FarfieldError(`${file}: ${cause}`)
  }
  const bytes = ArrayBuffer.isView(source) && source.byteOffset % 4 === 0 ? source : new Uint8Array(source)
  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  const word = (at: number): number => header.getUint32(at, true)
  if (bytes.length >= 4 && word(0) !== magic) refuse(misfit)
  if (bytes.length < HEADER_BYTES) refuse(`This is cut off: it has only ${bytes.length} bytes.`)
  if (word(4) < 1 || word(4) > version)
    refuse(`This has version ${word(4)}, and this Farfield reads up to version ${version}.`)
  if (bytes.length < word(12)) refuse(`This is cut off: it has ${bytes.length} of its ${word(12)} bytes.`)
  if (word(8) !== hashBytes(bytes.subarray(HASHED_FROM))) refuse("This is damaged: its checksum doesn't match.")
  const start = HEADER_BYTES + word(16)
  const data = bytes.subarray(start)
  const view: Viewer = (Type, [at, length]) => {
    checkInteger("An array's offset", at, 0, data.length)
    checkInteger("An array's length", length, 0, (data.length - at) / Type.BYTES_PER_ELEMENT)
    const offset = data.byteOffset + at
    // Arrays are aligned to four bytes, which may not be enough for doubles.
    if (offset % Type.BYTES_PER_ELEMENT === 0) return new Type(data.buffer, offset, length)
    return new Type(data.buffer.slice(offset, offset + length * Type.BYTES_PER_ELEMENT), 0, length)
  }
  try {
    return assemble(JSON.parse(new TextDecoder().decode(bytes.subarray(HEADER_BYTES, start))), view)
  } catch (error) {
    return refuse(`This was written wrongly. ${(error as Error).message}`)
  }
}
