// The map's lettering: realms from afar, then towns, then villages.
import { Color, MathUtils } from 'three'
import { type Land, nameOfVillage, REALMS, SPACING } from '../../sim'
import type { Rig } from '../camera/rig'
import { hashOf } from '../scene/noise'
import { createRecent } from '../scene/recent'
import { REALM_COLORS } from './colors'
import { INK, PAPER, type Pen } from './pen'
import type { Survey } from './survey'

const { smoothstep } = MathUtils
/** From this far, a town has its sign on the map. */
const TOWNS_FROM = 8000
const CASTLE = new Path2D('M-6 4v-9h3v3h1.5v-5h3v5h1.5v-3h3v9z')
const ROSE = new Path2D('M0-30L5-5 30 0 5 5 0 30-5 5-30 0-5-5z')
const ROSE_SHADE = new Path2D('M0 0V-30L5-5zM0 0H30L5 5zM0 0V30L-5 5zM0 0H-30L-5-5z')
const ROSE_RING = new Path2D('M-19 0a19 19 0 1 0 38 0a19 19 0 1 0-38 0M-15-15L0-4 15-15 4 0 15 15 0 4-15 15-4 0z')

export function createNames(pen: Pen, rig: Rig, land: Land, survey: Survey, choose: (village: number) => void) {
  const { context } = pen
  const realmInks = REALM_COLORS.map((color) => new Color(color).multiplyScalar(0.25).getStyle())
  const towns = Array.from(land.people.keys())
    .filter((cell) => land.people[cell] > 0 && land.isTown(cell))
    .sort((a, b) => hashOf(a, 0) - hashOf(b, 0))
    .map((cell) => ({ cell, ...land.siteOf(cell) }))
  const nameOf = createRecent(2000, (cell) => nameOfVillage(land, cell))

  function label(cell: number, x: number, y: number): boolean {
    const name = nameOf(cell)
    if (!pen.claim(x, y, context.measureText(name).width + 10, 32, () => choose(cell))) return false
    pen.write(name, x, y)
    return true
  }

  function writeRealms(): void {
    const across = survey.extent / rig.metresPerPixel()
    const size = MathUtils.clamp(across / 38, 13, 34)
    context.globalAlpha = (1 - smoothstep(across, 2500, 5000)) * smoothstep(rig.distance, 15_000, 30_000)
    if (context.globalAlpha === 0) return
    pen.setFont('800', size, size / 5)
    for (const [realm, heart] of survey.hearts.entries()) {
      const [at, name] = [pen.find(heart, 0, 100), REALMS[realm].toUpperCase()]
      if (at && pen.claim(at.x, at.y, context.measureText(name).width, size))
        pen.write(name, at.x, at.y, realmInks[realm])
    }
    const at = pen.find({ x: -0.47 * survey.extent, z: 0.27 * survey.extent })
    if (!at || at.x < across / 20 || !pen.claim(at.x, at.y, across / 12, across / 12)) return
    pen.stamp(ROSE_RING, at.x, at.y, across / 620, '#0000', PAPER, 1)
    pen.stamp(ROSE, at.x, at.y, across / 620, PAPER, '#1f5563', 1)
    pen.stamp(ROSE_SHADE, at.x, at.y, across / 620, '#1f5563', '#0000')
  }

  /** Towns come in a fixed order, so many to a screen, and the last of them fade in. */
  function writeTowns(): void {
    const count = 0.5 * (survey.extent / rig.metresPerPixel() / 150) ** 2
    pen.setFont('600', 14)
    for (let rank = 0; rank < Math.min(count, towns.length); rank++) {
      const at = pen.find(towns[rank])
      if (!at || at.z < TOWNS_FROM || at.z > 2.5 * rig.distance) continue
      context.globalAlpha = Math.min(1, 14 * (1 - rank / count)) * smoothstep(at.z, TOWNS_FROM, 1.1 * TOWNS_FROM)
      const { x, y } = at
      if (label(towns[rank].cell, x, y + 13)) pen.stamp(CASTLE, x, y - 2, 1, PAPER, INK)
    }
  }

  function writeVillages(): void {
    const apart = SPACING / rig.metresPerPixel()
    if (apart < 130) return
    const reach = Math.ceil(rig.distance / SPACING) + 1
    pen.setFont('italic 600', 16)
    for (let j = reach; j >= -reach; j--) {
      for (let i = -reach; i <= reach; i++) {
        const cell = land.cellAt({ x: rig.focus.x + i * SPACING, y: 0, z: rig.focus.z + j * SPACING })
        const at = land.people[cell] > 0 && pen.find(land.siteOf(cell), land.isTown(cell) ? 130 : 70)
        if (!at || (land.isTown(cell) && at.z > TOWNS_FROM)) continue
        context.globalAlpha =
          smoothstep(apart, 130, 160) *
          smoothstep(at.z, 350, 600) *
          (1 - smoothstep(at.z - 1.15 * rig.distance, 700, 1000))
        if (context.globalAlpha > 0) label(cell, at.x, at.y - 18)
      }
    }
  }

  return { writeRealms, writeTowns, writeVillages }
}
