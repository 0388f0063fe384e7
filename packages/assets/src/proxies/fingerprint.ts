import { hashBytes, type Material } from '@farfield/base'
import type { ProxyKind } from './kind'

/** For each thing about a kind that its proxies depend on, some hashes. docs/formats.md defines them. */
export type Fingerprint = Readonly<
  Record<'count' | 'position' | 'orientation' | 'scale' | 'color' | 'mesh' | 'material', readonly number[]>
>

const WRAPS = ['repeat', 'mirror', 'clamp']

/** By value, whatever the type of the array. Adding zero turns −0 into 0. */
function hashOf(values: ArrayLike<number> = [], count = values.length): number {
  const doubles = new Float64Array(count)
  for (let i = 0; i < count; i++) doubles[i] = values[i] + 0
  return hashBytes(new Uint8Array(doubles.buffer))
}

function hashesOf({
  color = 0xffffff,
  opacity = 1,
  cutoff = -1,
  isBlended,
  isTinted = true,
  texture,
}: Material): number[] {
  const plain = hashOf([color, opacity, cutoff, isBlended === undefined ? -1 : Number(isBlended), Number(isTinted)])
  if (!texture) return [plain]
  const { image, uvSet = 0, wrap = ['repeat', 'repeat'], transform = [1, 0, 0, 1, 0, 0] } = texture
  const { buffer, byteOffset, length } = 'data' in image ? image.data : image.bytes
  const reading = hashOf([uvSet, ...wrap.map((each) => WRAPS.indexOf(each)), ...transform])
  return [plain, reading, hashBytes(new Uint8Array(buffer, byteOffset, length))]
}

export function fingerprintOf({ chain, instances, count }: ProxyKind): Fingerprint {
  const { position, orientation, scale, color } = instances
  const { positions, normals, colors, uvs, uvs2, indices, parts = [] } = chain.levels[0]
  const ofRows = (...columns: ArrayLike<number>[]): number[] => columns.map((column) => hashOf(column, count))
  const coarser = chain.levels.slice(1).map((level) => level.positions)
  return {
    count: [count],
    position: ofRows(position.x, position.y, position.z),
    orientation: orientation ? ofRows(orientation.x, orientation.y, orientation.z, orientation.w) : [],
    scale: !scale ? [] : 'x' in scale ? ofRows(scale.x, scale.y, scale.z) : ofRows(scale),
    color: color ? ofRows(color) : [],
    mesh: [positions, normals, colors, uvs, uvs2, indices, ...coarser].map((values) => hashOf(values)),
    material: parts.flatMap(({ first, count, material }) => [first, count, ...hashesOf(material)]),
  }
}
