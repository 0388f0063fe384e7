// A save is a manifest and pages, here packed into one run of bytes. docs/formats.md gives the layout.
import { type Column, FarfieldError, hashBytes, type SavedData, SavedValue } from '@farfield/base'

const MAGIC = 0x56534646
const VERSION = 1
const HEADER_BYTES = 16
export const DEEPEST = 64

const TYPES = {
  i8: Int8Array,
  u8: Uint8Array,
  i16: Int16Array,
  u16: Uint16Array,
  i32: Int32Array,
  u32: Uint32Array,
  i64: BigInt64Array,
  u64: BigUint64Array,
  f32: Float32Array,
  f64: Float64Array,
}

/** The tag of a typed array that a save can hold. */
export const typeOf = (data: unknown): string | undefined =>
  ArrayBuffer.isView(data) ? Object.entries(TYPES).find(([, type]) => data instanceof type)?.[0] : undefined

/** The numbers that JSON lacks. */
const ODD_NUMBERS = ['NaN', 'Infinity', '-Infinity', '-0']

export interface Contents {
  /** The game's own version. */
  readonly version: number
  readonly sections: Record<string, unknown>
}

function refuse(problem: string): never {
  throw new FarfieldError(`This save can't be loaded: ${problem}.`)
}

const toBytes = (data: unknown): Uint8Array => new TextEncoder().encode(JSON.stringify(data))

function fromBytes(bytes: Uint8Array, what: string): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes))
  } catch {
    return refuse(`${what} is not JSON`)
  }
}

/** Turns typed arrays into pages. Those, odd numbers, and objects that could be mistaken for either get a `$`. */
function toJson(data: unknown, pages: Uint8Array[], path: string, depth: number): unknown {
  if (typeof data === 'number')
    return Number.isFinite(data) && !Object.is(data, -0) ? data : { $: data === 0 ? '-0' : String(data) }
  if (data === null || typeof data === 'string' || typeof data === 'boolean') return data
  const type = typeOf(data)
  if (type) {
    const { buffer, byteOffset, byteLength } = data as Column
    return { $: type, page: pages.push(new Uint8Array(buffer, byteOffset, byteLength)) - 1 }
  }
  const isPlain =
    typeof data === 'object' && [Object.prototype, Array.prototype, null].includes(Object.getPrototypeOf(data))
  if (!isPlain || depth > DEEPEST) {
    throw new FarfieldError(
      `${path} can't be saved. It must be plain data or a typed array, nested at most ${DEEPEST} deep.`,
    )
  }
  if (Array.isArray(data)) return Array.from(data, (item, i) => toJson(item, pages, `${path}[${i}]`, depth + 1))
  const entries = Object.entries(data as object).map(([key, value]) => [
    key,
    toJson(value, pages, `${path}.${key}`, depth + 1),
  ])
  return Object.hasOwn(data as object, '$') ? { $: 'object', entries } : Object.fromEntries(entries)
}

function fromJson(json: SavedValue, takePage: (index: SavedValue) => Uint8Array, depth: number): unknown {
  const { value } = json
  const inner = (part: SavedValue): unknown => fromJson(part, takePage, depth + 1)
  if (typeof value !== 'object' || value === null) return value
  // A typed array or an odd number is an object only in JSON, so it adds no depth.
  const isNested = Array.isArray(value) || !json.has('$') || json.get('$').value === 'object'
  if (isNested && depth > DEEPEST) refuse(`it is nested more than ${DEEPEST} deep`)
  if (Array.isArray(value)) return value.some((item) => typeof item === 'object') ? json.list().map(inner) : value
  if (!json.has('$')) return Object.fromEntries(json.keys().map((key) => [key, inner(json.get(key))]))
  const tag = json.get('$').text()
  if (ODD_NUMBERS.includes(tag)) return Number(tag)
  if (tag === 'object')
    return Object.fromEntries(
      json
        .get('entries')
        .list()
        .map((entry) => entry.list(2))
        .map(([key, part]) => [key.text(), inner(part)]),
    )
  const type = Object.hasOwn(TYPES, tag) ? TYPES[tag as keyof typeof TYPES] : json.get('$').refuse('a known tag')
  const page = takePage(json.get('page'))
  if (page.length % type.BYTES_PER_ELEMENT !== 0) json.get('page').refuse(`a page of whole ${tag} values`)
  return new type(new Uint8Array(page).buffer)
}

export function pack(
  version: number,
  sections: Record<string, SavedData>,
  maxBytes = Number.POSITIVE_INFINITY,
): Uint8Array {
  const pages: Uint8Array[] = []
  const places = Object.entries(sections).map(([name, data]) => [
    name,
    pages.push(toBytes(toJson(data, pages, name, 0))) - 1,
  ])
  const manifest = toBytes({
    version,
    sections: Object.fromEntries(places),
    pages: pages.map((page) => [page.length, hashBytes(page)]),
  })
  const length = pages.reduce((sum, page) => sum + page.length, HEADER_BYTES + manifest.length)
  if (length > maxBytes) {
    throw new FarfieldError(
      `This save would have ${length} bytes, past the limit of ${maxBytes}, so it could not be loaded. Pass a larger maxBytes.`,
    )
  }
  const bytes = new Uint8Array(length)
  const view = new DataView(bytes.buffer)
  for (const [word, value] of [MAGIC, VERSION, manifest.length, hashBytes(manifest)].entries())
    view.setUint32(word * 4, value, true)
  let end = HEADER_BYTES
  for (const page of [manifest, ...pages]) {
    bytes.set(page, end)
    end += page.length
  }
  return bytes
}

export function unpack(bytes: Uint8Array, maxBytes: number): Contents {
  if (bytes.length > maxBytes)
    refuse(`it has ${bytes.length} bytes, past the limit of ${maxBytes}. Pass a larger maxBytes`)
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  if (bytes.length < 4 || view.getUint32(0, true) !== MAGIC)
    refuse('it does not start with "FFSV", so it is not a Farfield save')
  let end = 0
  function read(length: number, what: string, checksum?: number): Uint8Array {
    if (length > bytes.length - end) refuse(`it is cut off at byte ${bytes.length}, in ${what}`)
    const page = bytes.subarray(end, end + length)
    if (checksum !== undefined && hashBytes(page) !== checksum) refuse(`${what}, from byte ${end}, is damaged`)
    end += length
    return page
  }

  read(HEADER_BYTES, 'the header')
  const [format, length, checksum] = [4, 8, 12].map((at) => view.getUint32(at, true))
  if (format !== VERSION) refuse(`its format is version ${format}, and this Farfield reads up to ${VERSION}`)
  const manifest = new SavedValue(fromBytes(read(length, 'the manifest', checksum), 'the manifest'), 'manifest')
  const pages: (Uint8Array | null)[] = manifest
    .get('pages')
    .list()
    .map((page) => page.list(2).map((value) => value.integer(0, 0xffffffff)))
    .map(([size, sum], i) => read(size, `page ${i}`, sum))
  if (end < bytes.length) refuse(`it goes on for ${bytes.length - end} bytes after its last page`)

  // Each page is used once, so a small file can't unpack into a large one.
  function takePage(index: SavedValue): Uint8Array {
    const page = pages[index.integer(0, pages.length - 1)] ?? index.refuse('a page that nothing else uses')
    pages[index.value as number] = null
    return page
  }
  const places = manifest.get('sections')
  const sections = places.keys().map((name) => {
    const json = fromBytes(takePage(places.get(name)), `the section "${name}"`)
    return [name, fromJson(new SavedValue(json, name), takePage, 0)]
  })
  return {
    version: manifest.get('version').integer(1, Number.MAX_SAFE_INTEGER),
    sections: Object.fromEntries(sections),
  }
}
