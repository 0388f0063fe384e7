import { cos, sin, type Texture } from '@farfield/base'
import type { GLTF } from '@gltf-transform/core'
import { checkNumbers, checkWhole } from './check'
import { refuse } from './refusal'

type Affine = NonNullable<Texture['transform']>

/** One of the file's sets of texture coordinates, and the transform that a map reads it through. */
export interface Coordinates {
  readonly set: number
  readonly transform: Affine
}

interface TextureTransform {
  offset?: number[]
  rotation?: number
  scale?: number[]
  texCoord?: number
}

export function coordinatesOf(path: string, info: GLTF.ITextureInfo): Coordinates {
  const given: TextureTransform = info.extensions?.KHR_texture_transform ?? {}
  const { offset = [0, 0], rotation = 0, scale = [1, 1], texCoord = info.texCoord ?? 0 } = given
  checkNumbers(`${path}, in its offset, rotation and scale,`, [offset, rotation, scale].flat(), 5)
  const [c, s] = [cos(rotation), sin(rotation)]
  const set = checkWhole(`${path}, in its texCoord,`, texCoord)
  return { set, transform: [c * scale[0], -s * scale[0], s * scale[1], c * scale[1], offset[0], offset[1]] }
}

/** The transform that gives `wanted` from coordinates that have been through `baked`. */
function relate(wanted: Affine, [a, b, c, d, e, f]: Affine): Affine {
  const determinant = a * d - b * c
  const [p, q] = [0, 1].map((k) => (wanted[k] * d - wanted[2 + k] * b) / determinant)
  const [r, s] = [0, 1].map((k) => (wanted[2 + k] * a - wanted[k] * c) / determinant)
  return [p, q, r, s, wanted[4] - p * e - r * f, wanted[5] - q * e - s * f]
}

/** Says how a map reads the mesh's `uvs` or `uvs2`, which `baked` describes, and adds to those if it must. */
export function fitInto(baked: Coordinates[], path: string, wanted: Coordinates): Pick<Texture, 'uvSet' | 'transform'> {
  const setAt = (place: number) => (place === 1 ? { uvSet: 1 as const } : {})
  for (const [place, { set, transform: own }] of baked.entries()) {
    if (set !== wanted.set) continue
    if (own.every((value, i) => value === wanted.transform[i])) return setAt(place)
    const transform = relate(wanted.transform, own)
    if (transform.every(Number.isFinite)) return { ...setAt(place), transform }
  }
  if (baked.length === 2) refuse(`${path} needs a third set of texture coordinates, and a mesh has two.`)
  return setAt(baked.push(wanted) - 1)
}
