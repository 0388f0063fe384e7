// The numbers and the small pieces of the wire format. docs/formats.md gives the layout.
import { FarfieldError, type Json, SavedValue } from '@farfield/base'
import { ByteReader, ByteWriter } from '@farfield/collective/sharing'

export const WIRE_VERSION = 1

// The first number of a message from a client.
export const [HELLO, ASK, RECEIPT, STEER, ACT] = [0, 1, 2, 3, 4]

// The first number of a message to a client.
export const [REFUSAL, GREETING, WELCOME, FRAME, GO, NEAR, FAREWELL] = [0, 1, 2, 3, 4, 5, 6]

// An entry of a frame starts with `id × CODES + code`. A signal has its sort in place of an id.
export const [STATE, MOVE, DROP, SIGNAL, CODES] = [0, 1, 2, 3, 4]
export const [READY, HANDED_OVER, CENTRE, STEERED, VERDICT, NOTICE] = [0, 1, 2, 3, 4, 5]

// The bits of a state's mask, after one for each section.
export const [IS_NEW, IS_ABSENT, HAS_DIED, IS_STILL] = [16, 32, 64, 128]

export const MOST_CLIENT_BYTES = 4096

export const NO_BYTES: Uint8Array = /* @__PURE__ */ new Uint8Array(0)

export const damaged = (): FarfieldError => new FarfieldError('A message is damaged.')

export const readerOf = (bytes: Uint8Array): ByteReader => new ByteReader().open(bytes, 0, bytes.length)

export const bytesOf = ({ bytes, length }: ByteWriter): Uint8Array => (length === 0 ? NO_BYTES : bytes.slice(0, length))

export function encode(write: (writer: ByteWriter) => void): Uint8Array {
  const writer = new ByteWriter()
  write(writer)
  return bytesOf(writer)
}

export const writeSigned = (writer: ByteWriter, value: number): void =>
  writer.whole(value < 0 ? -2 * value - 1 : 2 * value)

export function readSigned(reader: ByteReader): number {
  const value = reader.whole()
  return value % 2 === 1 ? -(value + 1) / 2 : value / 2
}

export function writeRaw(writer: ByteWriter, bytes: Uint8Array, length = bytes.length): void {
  writer.reserve(length)
  writer.bytes.set(length === bytes.length ? bytes : bytes.subarray(0, length), writer.length)
  writer.length += length
}

export function writeBlock(writer: ByteWriter, bytes: Uint8Array): void {
  writer.whole(bytes.length)
  writeRaw(writer, bytes)
}

/** A copy, since a transport may reuse its buffer. */
export function readBlock(reader: ByteReader): Uint8Array {
  const length = reader.whole()
  if (length > reader.end - reader.at) throw damaged()
  reader.at += length
  return length === 0 ? NO_BYTES : new Uint8Array(reader.bytes.subarray(reader.at - length, reader.at))
}

export const jsonBytes = (data: unknown): Uint8Array => new TextEncoder().encode(JSON.stringify(data))

export function parseJson(bytes: Uint8Array, what: string): SavedValue {
  try {
    return new SavedValue(JSON.parse(new TextDecoder().decode(bytes)), what)
  } catch {
    throw new FarfieldError(`The ${what} is not JSON.`)
  }
}

export const writeJson = (writer: ByteWriter, data: unknown): void => writeBlock(writer, jsonBytes(data))

export const readJson = (reader: ByteReader, what = 'message'): SavedValue => parseJson(readBlock(reader), what)

/** A message that is its first number and some JSON. */
export const messageOf = (code: number, data: Json): Uint8Array =>
  encode((writer) => {
    writer.whole(code)
    writeJson(writer, data)
  })

export const reasonOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))
