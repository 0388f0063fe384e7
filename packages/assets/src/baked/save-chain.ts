import { checkInteger, checkNumber, hashBytes, type Material, type MeshChain, type Texture } from '@farfield/base'
import { checkMesh } from '../check-mesh'
import { type Contents, HASHED_FROM, HEADER_BYTES, MAGIC, type Span, VERSION } from './format'

const padded = (bytes: number): number => 4 * Math.ceil(bytes / 4)

/** Numbers things in the order in which they are first met. */
function placeIn<T>(places: Map<T, number>, thing: T): number {
  const place = places.get(thing) ?? places.size
  places.set(thing, place)
  return place
}

function describe(
  { levels, impostor }: MeshChain,
  store: (array: ArrayBufferView & ArrayLike<number>) => Span,
): Contents {
  const materials = new Map<Material, number>()
  const textures = new Map<Texture, number>()
  const images = new Map<Texture['image'], number>()
  return {
    levels: levels.map(({ error, positions, normals, colors, uvs, indices, parts }) => ({
      error,
      positions: store(positions),
      normals: store(normals),
      colors: colors && store(colors),
      uvs: uvs && store(uvs),
      ...(indices && { [indices.BYTES_PER_ELEMENT === 2 ? 'indices16' : 'indices32']: store(indices) }),
      parts: parts?.map(({ first, count, material }) => ({ first, count, material: placeIn(materials, material) })),
    })),
    materials: [...materials.keys()].map(({ texture, ...rest }) => ({
      ...rest,
      texture: texture && placeIn(textures, texture),
    })),
    textures: [...textures.keys()].map(({ image, wrap }) => ({ image: placeIn(images, image), wrap })),
    images: [...images.keys()].map((image) =>
      'mimeType' in image
        ? { mimeType: image.mimeType, bytes: store(image.bytes) }
        : { width: image.width, height: image.height, bytes: store(image.data) },
    ),
    impostor,
  }
}

/** The bytes of a `.ffm` file, with the chain's materials and images. */
export function saveChain(chain: MeshChain): Uint8Array<ArrayBuffer> {
  checkInteger("The number of a mesh chain's levels", chain.levels.length, 1, 31)
  for (const [i, level] of chain.levels.entries()) {
    checkMesh(`Level ${i}`, level)
    checkNumber(`The error of level ${i}`, level.error ?? 0, 0)
  }
  const arrays = new Map<number, Uint8Array>()
  let size = 0
  const contents = describe(chain, ({ buffer, byteOffset, byteLength, length }) => {
    const at = size
    arrays.set(at, new Uint8Array(buffer, byteOffset, byteLength))
    size += padded(byteLength)
    return [at, length]
  })
  const json = new TextEncoder().encode(JSON.stringify(contents))
  const start = HEADER_BYTES + padded(json.length)
  const bytes = new Uint8Array(start + size).fill(0x20, HEADER_BYTES, start)
  bytes.set(json, HEADER_BYTES)
  for (const [at, array] of arrays) bytes.set(array, start + at)
  const header = new DataView(bytes.buffer)
  for (const [i, word] of [MAGIC, VERSION, 0, bytes.length, start - HEADER_BYTES].entries())
    header.setUint32(4 * i, word, true)
  header.setUint32(8, hashBytes(bytes.subarray(HASHED_FROM)), true)
  return bytes
}
