// The header that the manifest and every page start with. See "Save slots" in docs/formats.md.
import { FarfieldError, hashBytes, type Json, SavedValue } from '@farfield/base'
import { StorageError } from './errors'

const HEADER_BYTES = 12
const VERSION = 1
/** `FFSL`, as a little-endian word. */
const MAGIC = 0x4c534646

const headerOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, HEADER_BYTES)

export const checksumOf = (sealed: Uint8Array): number => headerOf(sealed).getUint32(8, true)

/** Joins the parts behind a header. */
export function seal(parts: readonly Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(parts.reduce((sum, part) => sum + part.length, HEADER_BYTES))
  let at = HEADER_BYTES
  for (const part of parts) {
    bytes.set(part, at)
    at += part.length
  }
  const header = headerOf(bytes)
  header.setUint32(0, MAGIC, true)
  header.setUint32(4, VERSION, true)
  header.setUint32(8, hashBytes(bytes.subarray(HEADER_BYTES)), true)
  return bytes
}

export const damaged = (what: string, why: string) => new StorageError('damaged', `${what} is damaged: ${why}.`)

/** Returns what follows the header. `what` starts an error's sentence. */
export function unseal(what: string, bytes: Uint8Array | undefined, checksum?: number): Uint8Array {
  if (bytes === undefined) throw damaged(what, 'it is missing')
  if (!(bytes.length >= HEADER_BYTES && bytes.buffer) || headerOf(bytes).getUint32(0, true) !== MAGIC) {
    throw damaged(what, 'it does not start with an FFSL header')
  }
  const version = headerOf(bytes).getUint32(4, true)
  if (version > VERSION) {
    throw new StorageError(
      'newer',
      `${what} is version ${version}, but this Farfield reads up to ${VERSION}. Upgrade it.`,
    )
  }
  const body = bytes.subarray(HEADER_BYTES)
  if (version < 1 || hashBytes(body) !== checksumOf(bytes)) throw damaged(what, 'it is cut off or changed')
  if (checksum !== undefined && checksum !== checksumOf(bytes)) throw damaged(what, 'another page is in its place')
  return body
}

export const encodeJson = (value: Json): Uint8Array => new TextEncoder().encode(JSON.stringify(value))

/** Whatever `read` refuses counts as damage to `what`. */
export function decodeJson<T>(what: string, body: Uint8Array, read: (saved: SavedValue) => T): T {
  try {
    return read(new SavedValue(JSON.parse(new TextDecoder().decode(body)), 'slot'))
  } catch (error) {
    if (error instanceof SyntaxError) throw damaged(what, 'it is not JSON')
    throw error instanceof FarfieldError ? new StorageError('damaged', `${what} is damaged. ${error.message}`) : error
  }
}
