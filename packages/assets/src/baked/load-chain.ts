import { checkInteger, type Material, type Mesh, type MeshChain } from '@farfield/base'
import { unpack, type Viewer } from '@farfield/base/baked'
import { checkMesh } from '../check-mesh'
import { CHAIN_FORMAT, type Contents, mapSlots } from './format'
import { viewMesh } from './mesh-record'

const itemOf = <T>(what: string, list: readonly T[], place: number): T =>
  list[checkInteger(what, place, 0, list.length - 1)]

function assemble(contents: Contents, view: Viewer): MeshChain {
  const images = contents.images.map(({ bytes: span, ...image }) => {
    const bytes = view<Uint8Array>(Uint8Array, span)
    return 'mimeType' in image ? { ...image, bytes } : { ...image, data: bytes }
  })
  const textures = contents.textures.map((texture) => ({
    ...texture,
    image: itemOf('An image', images, texture.image),
  }))
  const materials = contents.materials.map(
    (material): Material => mapSlots(material, (place: number) => itemOf('A texture', textures, place)),
  )
  const rigs = (contents.rigs ?? []).map(({ nodes, clips, bones, inverseBinds, poses, matrices }) => ({
    nodes,
    clips,
    bones: view(Uint16Array, bones),
    inverseBinds: view(Float32Array, inverseBinds),
    poses: view(Float32Array, poses),
    matrices: view(Float32Array, matrices),
  }))
  checkInteger('The number of levels', contents.levels.length, 1, 31)
  const levels = contents.levels.map(({ skin, parts, ...record }, i) => {
    const level: Mesh = {
      ...viewMesh(`level ${i}`, record, view),
      ...(skin && {
        skin: {
          rig: itemOf('A rig', rigs, skin.rig),
          joints: view(Uint16Array, skin.joints),
          weights: view(Float32Array, skin.weights),
        },
      }),
      ...(parts && {
        parts: parts.map((part) => ({ ...part, material: itemOf('A material', materials, part.material) })),
      }),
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
  return unpack(CHAIN_FORMAT, source, file, assemble)
}
