import type { Animation, Rig } from './rig/rig'
import type { Point, Points } from './shapes'

/** sRGB bytes, four to a pixel, from the top row down. */
export interface Pixels {
  readonly width: number
  readonly height: number
  readonly data: Uint8Array | Uint8ClampedArray
}

/** A PNG, JPEG, WebP or AVIF file, which the backend decodes. */
export interface EncodedImage {
  readonly mimeType: string
  readonly bytes: Uint8Array
}

/** What a texture shows past its edges. */
export type Wrap = 'repeat' | 'mirror' | 'clamp'
/** Whether a texture blends neighbouring pixels, or takes the nearest. */
export type Filter = 'linear' | 'nearest'

/** (0, 0) is the image's top left corner. */
export interface Texture {
  readonly image: Pixels | EncodedImage
  /** Along u and v. Default: both repeat. */
  readonly wrap?: readonly [Wrap, Wrap]
  /** Between pixels when it is enlarged, between pixels when it is shrunk, and between mipmaps. Default: all linear. */
  readonly magFilter?: Filter
  readonly minFilter?: Filter
  readonly mipFilter?: Filter | 'none'
  /** 1 reads the mesh's `uvs2`. Default 0. */
  readonly uvSet?: 0 | 1
  /** [a, b, c, d, e, f] reads the image at (a u + c v + e, b u + d v + f). */
  readonly transform?: readonly [number, number, number, number, number, number]
}

/** How a surface looks, in any backend. */
export interface Material {
  /** sRGB as 0xRRGGBB. It multiplies the texture, and the colours of vertices and instances. Default white. */
  readonly color?: number
  /** The surface's colour, in sRGB. */
  readonly texture?: Texture
  /** Multiplies alpha. Default 1. */
  readonly opacity?: number
  /** Whether alpha blends it with what is behind. Default: if its opacity is below 1 and it has no cutoff. */
  readonly isBlended?: boolean
  /** Cuts out the pixels whose alpha is below this. */
  readonly cutoff?: number
  /** Whether the backs of triangles are drawn too. Default false. */
  readonly isDoubleSided?: boolean
  /** Whether the sun and the ambient light shade it. Default true. */
  readonly isLit?: boolean
  /** Whether an instance's colour multiplies it. False keeps a face as it is while the clothes are dyed. Default true. */
  readonly isTinted?: boolean
  /** From 0 to 1, as in glTF. With neither, a surface is matte. With one, the other is 0 for metallic or 1 for roughness. */
  readonly metallic?: number
  readonly roughness?: number
  /** Its green multiplies the roughness, and its blue the metallic. Like the next two, it is linear and not sRGB. */
  readonly metallicRoughnessTexture?: Texture
  /** In tangent space, as in glTF. The tangents come from its texture coordinates. */
  readonly normalTexture?: Texture
  /** Default 1. */
  readonly normalScale?: number
  /** Its red is the share of the ambient light that arrives. */
  readonly occlusionTexture?: Texture
  /** Default 1. */
  readonly occlusionStrength?: number
  /** The light that it gives off, in sRGB as 0xRRGGBB. The next two multiply it. Default black. */
  readonly emissive?: number
  readonly emissiveStrength?: number
  readonly emissiveTexture?: Texture
}

/** The fields of a material that hold textures. */
export const TEXTURE_SLOTS = [
  'texture',
  'metallicRoughnessTexture',
  'normalTexture',
  'occlusionTexture',
  'emissiveTexture',
] as const

/** Ties a mesh, which stands in the rig's rest pose, to bones. All the levels of a chain have the same rig. */
export interface Skin {
  readonly rig: Rig
  /** Four bones for each vertex. */
  readonly joints: Uint16Array
  /** Four for each vertex, which sum to 1. */
  readonly weights: Float32Array
}

/** A run of a mesh's corners that share a material. */
export interface MeshPart {
  readonly first: number
  readonly count: number
  readonly material: Material
}

/** Triangles, anticlockwise from outside. Each three numbers of `positions` and `normals` are a vertex. */
export interface Mesh {
  readonly positions: Float32Array
  readonly normals: Float32Array
  /** Linear red, green and blue for each vertex, and perhaps alpha. Default white. */
  readonly colors?: Float32Array
  /** Two for each vertex. */
  readonly uvs?: Float32Array
  /** A second set of texture coordinates, for textures whose `uvSet` is 1. */
  readonly uvs2?: Float32Array
  readonly skin?: Skin
  /** Default: every three vertices in turn. */
  readonly indices?: Uint16Array | Uint32Array
  /** Default: one part, with no material of its own. */
  readonly parts?: readonly MeshPart[]
  /** The farthest, in the mesh's own units, that its surface or its look has moved from the finest level. Default 0. */
  readonly error?: number
}

/** The meshes of one thing, finest first. */
export interface MeshChain {
  readonly levels: readonly Mesh[]
  /** Adds a last level: a picture of the finest mesh on a billboard, for things up to so many pixels across. */
  readonly impostor?: { readonly pixels: number }
}

/** Columns that place copies of a mesh. Component and table columns fit as they are. */
export interface Instances {
  readonly position: Points
  /** A unit quaternion for each. Default: unrotated. */
  readonly orientation?: Points & { readonly w: ArrayLike<number> }
  /** One for all three axes, or one for each. An odd number of negative axes mirrors the mesh. */
  readonly scale?: ArrayLike<number> | Points
  /** sRGB as 0xRRGGBB. It multiplies the mesh's colours. */
  readonly color?: ArrayLike<number>
  /** Where each was a tick ago, or NaN. It is drawn the list's `blend` of the way from there. */
  readonly previous?: Points
  /** With both, each is drawn where it will be at the list's `now`, however long ago it ticked. */
  readonly velocity?: Points
  readonly clock?: ArrayLike<number>
  /** What each plays at the list's `now`. Without it, a skinned mesh stands in its rest pose. */
  readonly animation?: Animation
  /** Numbers of your own, for a shader to read by name. */
  readonly columns?: Readonly<Record<string, ArrayLike<number>>>
}

/** In place of a previous level: the thing is fading in, and shows only the pixels that a new level would. */
export const FROM_NOTHING = -1
/** The thing is fading out at its listed level, and shows only the pixels that an old level would. At 1 it is gone. */
export const TO_NOTHING = -2

/**
 * The `Levels` of a ladder with a fade fit. A thing that comes from nothing and one that goes to nothing, with the same
 * `fadeOf`, share every pixel out between them, even in different draws.
 */
export interface Fades {
  /** How far its fade has gone, from 0 to 1. */
  fadeOf(id: number, now: number): number
  /** The level that it is leaving, or `FROM_NOTHING` or `TO_NOTHING`. */
  previousOf(id: number): number
}

/** Which instances one view draws, and at which level. */
export interface DrawList {
  readonly count: number
  /** Rows of the instances. Default: the first `count`. */
  readonly ids?: ArrayLike<number>
  /** Mesh levels by row. Default 0. */
  readonly levels?: ArrayLike<number>
  /** Cross-fades things that have just changed level. It needs `now`. */
  readonly fades?: Fades
  /** By row: above 0 for the few that are posed by a skeleton of their own, which a game can bend and attach things to. */
  readonly hasSkeleton?: ArrayLike<number>
  /** The time that is shown. */
  readonly now?: number
  /** From 0 at `previous` to 1 at `position`: one for all, or one by row. Default 1. */
  readonly blend?: number | ArrayLike<number>
}

/** How far a mesh reaches from a point, by default its origin. That is an unscaled instance's radius. */
export function radiusOf({ positions }: Mesh, { x, y, z }: Point = { x: 0, y: 0, z: 0 }): number {
  let most = 0
  for (let i = 0; i < positions.length; i += 3) {
    const dx = positions[i] - x
    const dy = positions[i + 1] - y
    const dz = positions[i + 2] - z
    most = Math.max(most, dx * dx + dy * dy + dz * dz)
  }
  return Math.sqrt(most)
}
