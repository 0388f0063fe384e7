// docs/formats.md describes the file.
import type { Material, Texture } from '@farfield/base'
import type { Format, Span } from '@farfield/base/baked'
import { TEXTURE_SLOTS } from '@farfield/base/internal'
import type { Rig } from '@farfield/base/rig'
import type { MeshRecord } from './mesh-record'

/** `FFMC`. Version 2 only added keys, so one reader serves both. */
export const CHAIN_FORMAT: Format = {
  magic: 0x434d4646,
  version: 2,
  misfit: "This isn't a baked mesh chain. Make one with farfield mesh.",
}

interface LevelRecord extends MeshRecord {
  readonly skin?: { readonly rig: number; readonly joints: Span; readonly weights: Span }
  readonly parts?: readonly { readonly first: number; readonly count: number; readonly material: number }[]
}

type ImageRecord = { readonly bytes: Span } & (
  | { readonly mimeType: string }
  | { readonly width: number; readonly height: number }
)

type Slot = (typeof TEXTURE_SLOTS)[number]
type RigArray = 'bones' | 'inverseBinds' | 'poses' | 'matrices'

/** Rigs, materials, textures and images go by their places in these lists, so that what was shared stays shared. */
export interface Contents {
  readonly levels: readonly LevelRecord[]
  readonly rigs?: readonly (Omit<Rig, RigArray> & Record<RigArray, Span>)[]
  readonly materials: readonly (Omit<Material, Slot> & Partial<Record<Slot, number>>)[]
  readonly textures: readonly (Omit<Texture, 'image'> & { readonly image: number })[]
  readonly images: readonly ImageRecord[]
  readonly impostor?: { readonly pixels: number }
}

/** Changes each texture that a material has. */
export function mapSlots<From, To, Rest>(
  material: Rest & Partial<Record<Slot, From>>,
  change: (texture: From) => To,
): Omit<Rest, Slot> & Partial<Record<Slot, To>> {
  const changed: Partial<Record<Slot, To>> = {}
  for (const slot of TEXTURE_SLOTS) {
    const texture: From | undefined = material[slot]
    if (texture !== undefined) changed[slot] = change(texture)
  }
  return { ...(material as Omit<Rest, Slot>), ...changed }
}
