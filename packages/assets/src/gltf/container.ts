import type { GLTF } from '@gltf-transform/core'
import { type ParseError, printParseErrorCode, visit } from 'jsonc-parser'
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

/** Engines don't agree on saying where `JSON.parse` stopped, so a slower parser finds the place. */
function refuseSyntax(text: string): never {
  const onError = (code: ParseError['error'], offset: number, length: number, line: number, column: number): never => {
    const isCutOff = offset + length >= text.trimEnd().length && text[offset] !== '}'
    const cause = printParseErrorCode(code).replace(/\B[A-Z]/g, ' $&')
    const message = isCutOff ? 'This is cut off: its JSON stops early.' : `This isn't JSON: ${cause.toLowerCase()}.`
    throw new Refusal(message, `:${line + 1}:${column + 1}`)
  }
  try {
    visit(text, { onError }, { disallowComments: true })
  } catch (error) {
    if (error instanceof Refusal) throw error
  }
  refuse('This is nested too deeply to read.')
}

/** Some exporters write null for what they mean to leave out. */
function withoutNulls(this: unknown, _key: string, value: unknown): unknown {
  return value === null && !Array.isArray(this) ? undefined : value
}

function parseJson(bytes: Uint8Array): GLTF.IGLTF {
  const text = new TextDecoder().decode(bytes).replace(/\0{1,3}$/, '')
  if (text.trim() === '') refuse('This is empty.')
  if (/^\uFFFD\uFFFD|^\{\0/.test(text)) refuse("This isn't UTF-8 text. Save it as UTF-8.")
  if (!/^\s*[{/]/.test(text)) refuse('This is neither glTF nor GLB.')
  try {
    return JSON.parse(text, text.includes('null') ? withoutNulls : undefined)
  } catch {
    refuseSyntax(text)
  }
}

/** glTF-Transform trusts a GLB's lengths, so the chunks are checked and split here. */
export function openContainer(bytes: Uint8Array): Container {
  if (bytes.length > MAX_BYTES) refuse(`This is over the limit of ${MAX_BYTES} bytes.`)
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  const word = (at: number): number => view.getUint32(at, true)
  if (bytes.length < 4 || word(0) !== GLB_MAGIC) return { json: parseJson(bytes) }
  if (bytes.length < 12) refuse(`This is cut off: it has only ${bytes.length} bytes.`)
  if (word(4) !== 2) refuse(`This is GLB version ${word(4)}. Export it as glTF 2.0.`)
  const end = word(8)
  if (bytes.length < end) refuse(`This is cut off: it has ${bytes.length} of its ${end} bytes.`)
  const chunks = new Map<number, Uint8Array>()
  for (let at = 12; at + 8 <= end && chunks.size < 2; at += 8 + word(at)) {
    if (at + 8 + word(at) > end) refuse(`The chunk at byte ${at} is cut off: it needs ${word(at)} bytes.`)
    chunks.set(word(at + 4), bytes.subarray(at + 8, at + 8 + word(at)))
  }
  const json = parseJson(chunks.get(JSON_CHUNK) ?? refuse('This GLB has no JSON chunk.'))
  return { json, binary: chunks.get(BINARY_CHUNK) }
}
