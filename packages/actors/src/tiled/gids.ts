// The tiles of a layer or a chunk, from each of the forms in which Tiled writes them.
import { fromBase64 } from '@exodus/bytes/base64.js'
import { stripComments } from 'jsonc-parser'
import { quote } from '../problems'
import { Refusal } from '../values'
import { childrenOf, type Element, textAt } from './elements'

/** Each gives `size` bytes at most, whatever the data says, and loads its library only once a map needs it. */
type Decompress = (bytes: Uint8Array, size: number) => Promise<Uint8Array>

let pako: Promise<typeof import('pako')> | undefined
let zstd: Promise<typeof import('zstddec')> | undefined

const inflate: Decompress = async (bytes, size) => {
  pako ??= import('pako')
  const inflater = new (await pako).Inflate({ chunkSize: size + 1 })
  let output: Uint8Array = new Uint8Array()
  inflater.onData = (chunk) => {
    if (output.length + chunk.length > size) throw new Refusal('holds more tiles than its size allows.')
    output = chunk
  }
  if (!inflater.push(bytes, true)) throw new Refusal(`can't be decompressed: ${inflater.msg}.`)
  return output
}

const unzstd: Decompress = async (bytes, size) => {
  zstd ??= import('zstddec')
  const decoder = new (await zstd).ZSTDDecoder()
  await decoder.init()
  const output = decoder.decode(bytes, size)
  if (output.length === 0) throw new Refusal("can't be decompressed, or holds more tiles than its size allows.")
  return output
}

const COMPRESSIONS = new Map<string, Decompress>([
  ['', async (bytes) => bytes],
  ['gzip', inflate],
  ['zlib', inflate],
  ['zstd', unzstd],
])

async function gidsOfBase64(text: string, compression: string, count: number): Promise<Uint32Array> {
  const decompress = COMPRESSIONS.get(compression)
  if (!decompress) throw new Refusal(`has the unknown compression ${quote(compression)}. Use gzip, zlib or zstd.`)
  let packed: Uint8Array
  try {
    packed = fromBase64(text.replace(/\s+/g, ''))
  } catch {
    throw new Refusal("isn't valid base64.")
  }
  const bytes = await decompress(packed, 4 * count)
  if (bytes.length % 4 !== 0) throw new Refusal(`has ${bytes.length} bytes, but each tile takes 4.`)
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  const gids = new Uint32Array(bytes.length / 4)
  for (let i = 0; i < gids.length; i++) gids[i] = view.getUint32(4 * i, true)
  return gids
}

function gidsOfTexts(texts: readonly string[], width: number): Uint32Array {
  const gids = new Uint32Array(texts.length)
  for (let i = 0; i < gids.length; i++) {
    gids[i] = Number(texts[i])
    if (gids[i] === Number(texts[i]) && texts[i].trim()) continue
    const place = `column ${(i % width) + 1} of row ${Math.floor(i / width) + 1}`
    throw new Refusal(`has ${quote(texts[i].trim())} in ${place}, where a tile's number belongs.`)
  }
  return gids
}

/** `data` names the encoding, and `chunk` has the tiles. Throws a `Refusal`. */
export async function gidsOf(data: Element, chunk: Element, width: number, count: number): Promise<Uint32Array> {
  const [encoding, compression] = ['encoding', 'compression'].map((key) => textAt(data, key).trim().toLowerCase())
  const text = (chunk.text ?? textAt(chunk, 'data')).trim()
  const tiles = childrenOf(chunk, 'tile').map((tile) => textAt(tile, 'gid').trim() || '0')
  if (!text) return gidsOfTexts(tiles, width)
  const isList = text.startsWith('[')
  if (!isList && encoding === 'base64') return gidsOfBase64(text, compression, count)
  if (!isList && encoding !== 'csv')
    throw new Refusal(`has the unknown encoding ${quote(encoding)}. Use csv or base64.`)
  const numbers = (isList ? stripComments(text).slice(1, -1) : text).trim()
  return gidsOfTexts(numbers ? numbers.replace(/,$/, '').split(',') : [], width)
}
