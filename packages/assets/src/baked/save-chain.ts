import { checkInteger, checkNumber, type Material, type MeshChain, type Texture } from '@farfield/base'
import { pack, type Store } from '@farfield/base/baked'
import type { Rig } from '@farfield/base/rig'
import { checkMesh } from '../check-mesh'
import { CHAIN_FORMAT, type Contents, mapSlots } from './format'
import { storeMesh } from './mesh-record'

/** Numbers things in the order in which they are first met. */
function placeIn<T>(places: Map<T, number>, thing: T): number {
  const place = places.get(thing) ?? places.size
  places.set(thing, place)
  return place
}

function describe({ levels, impostor }: MeshChain, store: Store): Contents {
  const rigs = new Map<Rig, number>()
  const materials = new Map<Material, number>()
  const textures = new Map<Texture, number>()
  const images = new Map<Texture['image'], number>()
  return {
    levels: levels.map(({ skin, parts, ...mesh }) => ({
      ...storeMesh(mesh, store),
      skin: skin && { rig: placeIn(rigs, skin.rig), joints: store(skin.joints), weights: store(skin.weights) },
      parts: parts?.map(({ first, count, material }) => ({ first, count, material: placeIn(materials, material) })),
    })),
    rigs: [...rigs.keys()].map(({ nodes, clips, bones, inverseBinds, poses, matrices }) => ({
      nodes,
      clips,
      bones: store(bones),
      inverseBinds: store(inverseBinds),
      poses: store(poses),
      matrices: store(matrices),
    })),
    materials: [...materials.keys()].map((material) =>
      mapSlots(material, (texture: Texture) => placeIn(textures, texture)),
    ),
    textures: [...textures.keys()].map((texture) => ({ ...texture, image: placeIn(images, texture.image) })),
    images: [...images.keys()].map((image) =>
      'mimeType' in image
        ? { mimeType: image.mimeType, bytes: store(image.bytes) }
        : { width: image.width, height: image.height, bytes: store(image.data) },
    ),
    impostor,
  }
}

/** The bytes of a `.ffm` file, with the chain's rig, materials and images. */
export function saveChain(chain: MeshChain): Uint8Array<ArrayBuffer> {
  checkInteger("The number of a mesh chain's levels", chain.levels.length, 1, 31)
  for (const [i, level] of chain.levels.entries()) {
    checkMesh(`Level ${i}`, level)
    checkNumber(`The error of level ${i}`, level.error ?? 0, 0)
  }
  return pack(CHAIN_FORMAT, (store) => describe(chain, store))
}
