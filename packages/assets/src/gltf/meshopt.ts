import { MeshoptDecoder } from 'meshoptimizer/decoder'
import { quote, refuse } from './refusal'

export interface Packing {
  readonly count: number
  readonly byteStride: number
  readonly mode?: string
  readonly filter?: string
}

const isWords = (stride: number): boolean => stride % 4 === 0 && stride <= 256
const isIndex = (stride: number): boolean => stride === 2 || stride === 4
const isFourParts = (stride: number): boolean => stride === 4 || stride === 8

/** The decoder trusts that a stride suits these, and every read shares its memory. */
const STRIDES = new Map([
  ['ATTRIBUTES NONE', isWords],
  ['ATTRIBUTES EXPONENTIAL', isWords],
  ['ATTRIBUTES OCTAHEDRAL', isFourParts],
  ['ATTRIBUTES COLOR', isFourParts],
  ['ATTRIBUTES QUATERNION', (stride: number) => stride === 8],
  ['TRIANGLES NONE', isIndex],
  ['INDICES NONE', isIndex],
])

/** The fewest bytes that can hold a count. A run of 256 equal bytes takes two bits. */
const leastBytesOf = ({ mode, count, byteStride }: Packing): number =>
  mode === 'ATTRIBUTES' ? (count * byteStride) / 1024 : mode === 'TRIANGLES' ? count / 3 : count

/** This calls the decoder itself, since glTF-Transform's extension knows only the EXT name and doesn't say which view failed. */
export async function unpack(path: string, packing: Packing, packed: Uint8Array): Promise<Uint8Array> {
  const { count, byteStride, mode = '', filter = 'NONE' } = packing
  const suits = typeof mode === 'string' && typeof filter === 'string' ? STRIDES.get(`${mode} ${filter}`) : undefined
  if (!suits?.(byteStride) || (mode === 'TRIANGLES' && count % 3 !== 0)) {
    refuse(
      `The meshopt data of ${path} can't have mode ${quote(mode)} and filter ${quote(filter)} with ${count} values of ${byteStride} bytes.`,
    )
  }
  if (packed.length < leastBytesOf(packing))
    refuse(`The meshopt data of ${path} can't hold ${count} values in ${packed.length} bytes.`)
  await MeshoptDecoder.ready
  // The decoder fills its target even when it fails. This one only notes where the result is, until that is known to be good.
  let result: Uint8Array = new Uint8Array()
  const target = {
    set(bytes: Uint8Array): void {
      result = bytes
    },
  }
  try {
    MeshoptDecoder.decodeGltfBuffer(target as Uint8Array, count, byteStride, packed, mode, filter)
  } catch (error) {
    refuse(
      `The meshopt data of ${path} is ${/^Error: Malformed/.test(`${error}`) ? 'damaged' : 'too large for the memory that there is'}.`,
    )
  }
  return result.slice()
}
