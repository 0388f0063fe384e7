import {
  checkInteger,
  checkNumber,
  FarfieldError,
  hashBytes,
  type Material,
  type Mesh,
  type MeshChain,
} from '@farfield/base'
import { checkMesh } from '../check-mesh'
import { type Contents, HASHED_FROM, HEADER_BYTES, MAGIC, type Span, VERSION } from './format'

interface ArrayType<T> {
  readonly BYTES_PER_ELEMENT: number
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): T
}

const itemOf = <T>(what: string, list: readonly T[], place: number): T =>
  list[checkInteger(what, place, 0, list.length - 1)]

function assemble(contents: Contents, data: Uint8Array): MeshChain {
  const view = <T>(Type: ArrayType<T>, [at, length]: Span): T => {
    checkInteger("An array's offset", at, 0, data.length)
    checkInteger("An array's length", length, 0, (data.length - at) / Type.BYTES_PER_ELEMENT)
    return new Type(data.buffer, data.byteOffset + at, length)
  }
  const images = contents.images.map(({ bytes: span, ...image }) => {
    const bytes = view<Uint8Array>(Uint8Array, span)
    return 'mimeType' in image ? { ...image, bytes } : { ...image, data: bytes }
  })
  const textures = contents.textures.map((texture) => ({
    ...texture,
    image: itemOf('An image', images, texture.image),
  }))
  const materials = contents.materials.map(
    ({ texture, ...rest }): Material =>
      texture === undefined ? rest : { ...rest, texture: itemOf('A texture', textures, texture) },
  )
  checkInteger('The number of levels', contents.levels.length, 1, 31)
  const levels = contents.levels.map(({ error, positions, normals, colors, uvs, indices16, indices32, parts }, i) => {
    const level: Mesh = {
      positions: view(Float32Array, positions),
      normals: view(Float32Array, normals),
      ...(colors && { colors: view(Float32Array, colors) }),
      ...(uvs && { uvs: view(Float32Array, uvs) }),
      ...(indices16 && { indices: view(Uint16Array, indices16) }),
      ...(indices32 && { indices: view(Uint32Array, indices32) }),
      ...(parts && {
        parts: parts.map((part) => ({ ...part, material: itemOf('A material', materials, part.material) })),
      }),
      ...(error !== undefined && { error: checkNumber(`The error of level ${i}`, error, 0) }),
    }
    checkMesh(`Level ${i}`, level)
    return level
  })
  return { levels, ...(contents.impostor && { impostor: contents.impostor }) }
}

/** Reads a `.ffm` file. The meshes are views on its bytes, so leave those unchanged. Errors start with `file`. */
export function loadChain(
  source: Uint8Array | ArrayBuffer,
  { file = 'mesh chain' }: { file?: string } = {},
): MeshChain {
  const refuse = (cause: string): never => {
    throw new FarfieldError(`${file}: ${cause}`)
  }
  const bytes = ArrayBuffer.isView(source) && source.byteOffset % 4 === 0 ? source : new Uint8Array(source)
  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  const word = (at: number): number => header.getUint32(at, true)
  if (bytes.length >= 4 && word(0) !== MAGIC) refuse("This isn't a baked mesh chain. Make one with farfield mesh.")
  if (bytes.length < HEADER_BYTES) refuse(`This is cut off: it has only ${bytes.length} bytes.`)
  if (word(4) !== VERSION) refuse(`This has version ${word(4)}, and this Farfield reads version ${VERSION}.`)
  if (bytes.length < word(12)) refuse(`This is cut off: it has ${bytes.length} of its ${word(12)} bytes.`)
  if (word(8) !== hashBytes(bytes.subarray(HASHED_FROM))) refuse("This is damaged: its checksum doesn't match.")
  const start = HEADER_BYTES + word(16)
  try {
    return assemble(JSON.parse(new TextDecoder().decode(bytes.subarray(HEADER_BYTES, start))), bytes.subarray(start))
  } catch (error) {
    return refuse(`This was written wrongly. ${(error as Error).message}`)
  }
}
