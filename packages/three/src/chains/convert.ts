import { checkInteger, checkPositive, FarfieldError, type Material, type Mesh, type MeshChain } from '@farfield/base'
import { boundVerticesOf, type Rig } from '@farfield/base/rig'
import { BufferAttribute, BufferGeometry, type Material as ThreeMaterial } from 'three'
import { checkMesh } from './check-mesh'
import type { Materials } from './materials'

/** A three.js `Mesh` fits, though its own transform is not used. */
export interface ThreeLevel {
  readonly geometry: BufferGeometry
  /** One, or one for each `materialIndex` of the geometry's groups. */
  readonly material: ThreeMaterial | ThreeMaterial[]
}

/** Your own geometries and materials, finest first. They stay yours to dispose. */
export interface ThreeChain {
  readonly levels: readonly ThreeLevel[]
}

/** A level as three.js draws it. `dispose` frees whatever was made for it. */
export interface Level extends ThreeLevel {
  /** The places of the materials that an instance's colour leaves alone. */
  readonly untinted: readonly number[]
  readonly rig?: Rig
  dispose(): void
}

const WHITE: Material = {}

export const materialsOf = ({ parts }: Mesh): Material[] => parts?.map((part) => part.material) ?? [WHITE]

/** It reads the mesh's own arrays. */
export function geometryOf({ positions, normals, colors, uvs, uvs2, indices, parts }: Mesh): BufferGeometry {
  const geometry = new BufferGeometry()
  geometry.setAttribute('position', new BufferAttribute(positions, 3))
  geometry.setAttribute('normal', new BufferAttribute(normals, 3))
  if (uvs) geometry.setAttribute('uv', new BufferAttribute(uvs, 2))
  if (uvs2) geometry.setAttribute('uv1', new BufferAttribute(uvs2, 2))
  if (colors) geometry.setAttribute('color', new BufferAttribute(colors, colors.length > positions.length ? 4 : 3))
  if (indices) geometry.setIndex(new BufferAttribute(indices, 1))
  for (const [i, { first, count }] of (parts ?? []).entries()) geometry.addGroup(first, count, i)
  return geometry
}

function convertMesh(mesh: Mesh, materials: Materials): Level {
  const { colors, parts, skin } = mesh
  const geometry = geometryOf(mesh)
  if (skin) {
    // `position` stays in the rest pose, for rays and for copies that aren't animated.
    const bound = boundVerticesOf(mesh, skin)
    geometry.setAttribute('boundPosition', new BufferAttribute(bound.positions, 3))
    geometry.setAttribute('boundNormal', new BufferAttribute(bound.normals, 3))
    geometry.setAttribute('skinIndex', new BufferAttribute(skin.joints, 4))
    geometry.setAttribute('skinWeight', new BufferAttribute(skin.weights, 4))
  }
  const shared = colors ? materials.withVertexColors : materials.plain
  const wanted = materialsOf(mesh)
  const made = shared.takeAll(wanted).map(({ shown }) => shown)
  return {
    geometry,
    material: parts ? made : made[0],
    untinted: wanted.flatMap(({ isTinted = true }, i) => (isTinted ? [] : [i])),
    rig: skin?.rig,
    dispose() {
      geometry.dispose()
      for (const material of wanted) shared.giveBack(material)
    },
  }
}

function checkChain(chain: MeshChain | ThreeChain): void {
  const levels: readonly (Mesh | ThreeLevel)[] = chain.levels
  const rigOf = (level: Mesh | ThreeLevel) => ('positions' in level ? level.skin?.rig : undefined)
  checkInteger("The number of a mesh chain's levels", levels.length, 1, 255)
  if ('impostor' in chain && chain.impostor) checkPositive("An impostor's pixels", chain.impostor.pixels)
  for (const [i, level] of levels.entries()) {
    if ('positions' in level) checkMesh(level, i)
    else if (!(level.geometry?.attributes.position && level.material)) {
      throw new FarfieldError(`Level ${i} of a mesh chain needs positions, or a geometry with them and a material.`)
    }
    if (rigOf(level) && rigOf(level) !== rigOf(levels[0])) {
      throw new FarfieldError(`Level ${i} of a mesh chain has a rig that level 0 hasn't. All must share one.`)
    }
  }
}

export function convertChain(chain: MeshChain | ThreeChain, materials: Materials): Level[] {
  checkChain(chain)
  const levels: Level[] = []
  try {
    for (const level of chain.levels) {
      if ('positions' in level) levels.push(convertMesh(level, materials))
      else levels.push({ geometry: level.geometry, material: level.material, untinted: [], dispose() {} })
    }
  } catch (error) {
    for (const level of levels) level.dispose()
    throw error
  }
  return levels
}
