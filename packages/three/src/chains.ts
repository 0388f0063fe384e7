import { checkInteger, FarfieldError, type Material, type Mesh, type MeshChain } from '@farfield/base'
import { BufferAttribute, BufferGeometry, type Material as ThreeMaterial } from 'three'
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
export interface Converted extends ThreeLevel {
  dispose(): void
}

const WHITE: Material = {}

function checkMesh({ positions, normals, colors, uvs, indices, parts }: Mesh, level: number): void {
  const refuse = (problem: string): never => {
    throw new FarfieldError(`Level ${level} of a mesh chain has ${problem}.`)
  }
  const vertices = positions.length / 3
  const corners = indices?.length ?? vertices
  if (!Number.isInteger(vertices)) refuse(`${positions.length} numbers for positions, which take three each`)
  if (normals.length !== 3 * vertices) refuse(`${normals.length} numbers for the normals of ${vertices} vertices`)
  if (uvs && uvs.length !== 2 * vertices) refuse(`${uvs.length} numbers for the uvs of ${vertices} vertices`)
  if (colors && colors.length !== 3 * vertices && colors.length !== 4 * vertices) {
    refuse(`${colors.length} numbers for the colours of ${vertices} vertices`)
  }
  if (corners % 3 !== 0) refuse(`${corners} corners, which is not a whole number of triangles`)
  for (const index of indices ?? []) if (index >= vertices) refuse(`the index ${index}, but only ${vertices} vertices`)
  for (const { first, count, material } of parts ?? []) {
    if (!(first >= 0 && count >= 0 && first + count <= corners && first % 3 === 0 && count % 3 === 0)) {
      refuse(`a part of ${count} corners from ${first}, which is not a run of triangles among its ${corners}`)
    }
    const image = material.texture?.image
    if (image && 'data' in image && image.data.length !== 4 * image.width * image.height) {
      refuse(`a texture of ${image.width} by ${image.height} pixels in ${image.data.length} bytes`)
    }
  }
}

/** The geometry reads the mesh's own arrays. */
function convertMesh({ positions, normals, colors, uvs, indices, parts }: Mesh, materials: Materials): Converted {
  const geometry = new BufferGeometry()
  geometry.setAttribute('position', new BufferAttribute(positions, 3))
  geometry.setAttribute('normal', new BufferAttribute(normals, 3))
  if (uvs) geometry.setAttribute('uv', new BufferAttribute(uvs, 2))
  if (colors) geometry.setAttribute('color', new BufferAttribute(colors, colors.length > positions.length ? 4 : 3))
  if (indices) geometry.setIndex(new BufferAttribute(indices, 1))
  for (const [i, { first, count }] of (parts ?? []).entries()) geometry.addGroup(first, count, i)
  const shared = colors ? materials.withVertexColors : materials.plain
  const wanted = parts?.map((part) => part.material) ?? [WHITE]
  const made = wanted.map((material) => shared.take(material))
  return {
    geometry,
    material: parts ? made : made[0],
    dispose() {
      geometry.dispose()
      for (const material of wanted) shared.giveBack(material)
    },
  }
}

export function convertChain(chain: MeshChain | ThreeChain, materials: Materials): Converted[] {
  const levels: readonly (Mesh | ThreeLevel)[] = chain.levels
  checkInteger("The number of a mesh chain's levels", levels.length, 1, 255)
  for (const [i, level] of levels.entries()) {
    if ('positions' in level) checkMesh(level, i)
    else if (!(level.geometry?.attributes.position && level.material)) {
      throw new FarfieldError(`Level ${i} of a mesh chain needs positions, or a geometry with them and a material.`)
    }
  }
  return levels.map((level) =>
    'positions' in level
      ? convertMesh(level, materials)
      : { geometry: level.geometry, material: level.material, dispose() {} },
  )
}
