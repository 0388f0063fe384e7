import type { Material } from '@farfield/base'
import { isPhysical } from '../chains/materials'

/** A frame's pictures: so many around it, in rows from level up to overhead. */
export const AROUND = 8
export const ROWS = 4

/**
 * What a frame's layer holds. Each kind of picture has a band of `ROWS` rows:
 *
 * | Band     | Red, green and blue              | Alpha                    |
 * | -------- | -------------------------------- | ------------------------ |
 * | colour   | The colour                       | 1 where it is covered    |
 * | normal   | The normal, as the picture sees  | Whether it is tinted     |
 * | finish   | Roughness, metallic, occlusion   | Whether it is unlit      |
 * | glow     | The light given off, over `most` |                          |
 */
export interface Layout {
  /** The pixels across one picture. */
  readonly size: number
  readonly bands: number
  /** The places of the last two bands, or −1 if the whole mesh is alike in them. */
  readonly finish: number
  readonly glow: number
  /** The billboard's own material, which the pictures multiply. */
  readonly material: Material
}

export function layoutOf(materials: readonly Material[], size: number): Layout {
  const lit = materials.filter(({ isLit = true }) => isLit)
  const finishOf = ({ isLit = true, metallic = 0, roughness = 1 }: Material): string =>
    `${isLit} ${metallic} ${roughness}`
  const hasFinish =
    lit.some((each) => each.occlusionTexture || each.metallicRoughnessTexture) ||
    (lit.length > 0 && new Set(materials.map(finishOf)).size > 1)
  const most = Math.max(0, ...lit.map(({ emissive, emissiveStrength = 1 }) => (emissive ? emissiveStrength : 0)))
  const physical = lit.find(isPhysical)
  const { metallic, roughness } = physical && hasFinish ? { metallic: 1, roughness: 1 } : (physical ?? {})
  const glow = most > 0 ? { emissive: 0xffffff, emissiveStrength: most } : {}
  return {
    size,
    bands: 2 + Number(hasFinish) + Number(most > 0),
    finish: hasFinish ? 2 : -1,
    glow: most > 0 ? 2 + Number(hasFinish) : -1,
    material: { isLit: lit.length > 0, metallic, roughness, ...glow },
  }
}
