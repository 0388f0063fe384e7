import { lineAndColumn, parseJson } from '@farfield/base/json'
import type { GLTF } from '@gltf-transform/core'
import { MAX_BYTES } from './limits'
import { Refusal, refuse } from './refusal'

export interface Container {
  readonly json: GLTF.IGLTF
  /** A GLB's own buffer. */
  readonly binary?: Uint8Array
}

const GLB_MAGIC = 0x46546c67
const JSON_CHUNK = 0x4e4f534a
const BINARY_CHUNK = 0x004e4942

/** Some exporters write null for what they mean to leave out. */
function withoutNulls(json: object): GLTF.IGLTF {
  const owners = [json]
  for (const owner of owners) {
    for (const [key, value] of Object.entries(owner)) {
      if (value === null && !Array.isArray(owner)) Reflect.deleteProperty(owner, key)
      else if (value && typeof value === 'object') owners.push(value)
    }
  }
  return json as GLTF.IGLTF
}

function readJson(bytes: Uint8Array): GLTF.IGLTF {
  const text = new TextDecoder()
    .decode(bytes)
    .replace(/\0{1,3}$/, '')
    .trimEnd()
  if (!/^\s*[{/]/.test(text)) refuse(text ? 'This is neither GLB, nor glTF in UTF-8.' : 'This is empty.')
  const json = parseJson(text, (offset, cause, length = 0) => {
    const isCutOff = offset + length >= text.length && text[offset] !== '}'
    throw new Refusal(isCutOff ? 'This is cut off: its JSON stops early.' : cause, `:${lineAndColumn(text, offset)}`)
  })
  return withoutNulls(json as object)
}

/** glTF-Transform's `binaryToJSON` trusts a GLB's lengths, and refuses one that has side files. */
export function openContainer(bytes: Uint8Array): Container {
  if (bytes.length > MAX_BYTES) refuse(`This is over the limit of ${MAX_BYTES} bytes.`)
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  const word = (at: number): number => view.getUint32(at, true)
  if (bytes.length < 4 || word(0) !== GLB_MAGIC) return { json: readJson(bytes) }
  if (bytes.length < 12) refuse(`This is cut off: it has only ${bytes.length} bytes.`)
  if (word(4) !== 2) refuse(`This is GLB version ${word(4)}. Export it as glTF 2.0.`)
  const chunks = new Map<number, Uint8Array>()
  const cutOff = (end: number): never =>
    refuse(`This is cut off: it has ${bytes.length} of its ${Math.max(end, word(8))} bytes.`)
  for (let at = 12; at + 8 <= bytes.length && chunks.size < 2; ) {
    const end = at + 8 + word(at)
    // Exporters forget the padding, in a chunk's length or in its bytes.
    if (end - (word(at + 4) === BINARY_CHUNK ? 3 : 0) > bytes.length) cutOff(end)
    chunks.set(word(at + 4), bytes.subarray(at + 8, end))
    const padded = end + (-end & 3)
    at = padded + 8 <= bytes.length && word(padded + 4) === BINARY_CHUNK ? padded : end
  }
  if (!chunks.has(BINARY_CHUNK) && bytes.length < word(8)) cutOff(0)
  const json = readJson(chunks.get(JSON_CHUNK) ?? refuse('This GLB has no JSON chunk.'))
  return { json, binary: chunks.get(BINARY_CHUNK) }
}
