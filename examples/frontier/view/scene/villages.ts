// The buildings of the villages that are near, from their plans, and the fire in a granary.
import { type Plot, planOf, SPACING, VILLAGE_RADIUS } from '../../sim'
import { pointBy } from '../../sim/land/plan'
import { REALM_COLORS } from '../atlas/colors'
import type { Place, Rig } from '../camera/rig'
import { CHAPEL, FAR_HOUSE, FENCE, GRANARY, HAYSTACK, HOUSES, KEEP, MILL, SAILS, WELL } from '../models/buildings'
import { BANNER } from '../models/people'
import { BUSH } from '../models/plants'
import type { Shown } from '../shown'
import type { Copies } from './copies'
import type { Cover } from './cover'
import type { Fire } from './fire'
import { shared } from './light'
import { hashOf } from './noise'
import { createRecent } from './recent'
import type { Stage } from './stage'

const ROOFS = [0xc4603c, 0xb85236, 0xd07848, 0xa8503c, 0xd8b060, 0xc8a058, 0xb89050]
const SLATE = 0x62748c
const [FADE, END] = [2000, 3200]
/** A granary flames while it has at least this many harvests to wait, and then smoulders. */
const ABLAZE = 5

export function createVillages(stage: Stage, cover: Cover, { land, living, Village }: Shown, fire: Fire) {
  const houses = HOUSES.map((model) => stage.copiesOf(model, 400))
  const farHouses = stage.copiesOf(FAR_HOUSE, 4000)
  const [granaries, chapels, keeps, wells, banners, haystacks, mills, sails, fences, bushes] = [
    GRANARY,
    CHAPEL,
    KEEP,
    WELL,
    BANNER,
    HAYSTACK,
    MILL,
    SAILS,
    FENCE,
    BUSH,
  ].map((model) => stage.copiesOf(model, 300))

  const solids = new Set([...houses, granaries, chapels, keeps, mills])
  const planAt = createRecent(200, (cell) => planOf(land, cell))

  function draw(cell: number, site: Place, ruined: number, realm: number): void {
    const { lanes, houses: homes, fields, granary } = planAt(cell)
    const isTown = land.isTown(cell)
    const grown = stage.nearness(site.x, 0, site.z, FADE, END)
    function raise(copies: Copies, { x, z }: Place, yaw: number, scale: number, tint?: number, y = 0): Copies {
      if (solids.has(copies)) cover.stand(copies.geometry, site.x + x, y, site.z + z, yaw + Math.PI / 2, scale * grown)
      return copies.put(site.x + x, y, site.z + z, yaw + Math.PI / 2, scale * grown, tint)
    }
    const isNear = ({ x, z }: Plot, end: number) => stage.nearness(site.x + x, 0, site.z + z, 0, end) > 0

    for (const [i, home] of homes.entries()) {
      if (!stage.sees(site.x + home.x, 3, site.z + home.z, 16)) continue
      const roll = hashOf(cell, i)
      const model = isTown && roll < 0.6 ? 2 : Math.floor(roll * 97) % 3
      const roof = ROOFS[Math.floor(hashOf(cell, i, 1) * (isTown ? 4 : ROOFS.length))]
      const turn = (roll - 0.5) * 0.2 + (model === 2 && i % 2 === 0 ? Math.PI / 2 : 0)
      raise(isNear(home, 650) ? houses[model] : farHouses, home, home.yaw + turn, 0.92 + 0.16 * roll, roof)
      const close = stage.nearness(site.x + home.x, 0, site.z + home.z, 150, 330)
      const side = Math.sign(home.aside)
      if (close > 0)
        raise(
          bushes,
          pointBy(home.lane, home.along + 5.5, side * (8 + 5 * roll)),
          i,
          close * (0.8 + 0.6 * roll),
          roll < 0.15 ? 0xd8809c : 0x6c9c48,
        )
      if (close > 0 && !isTown)
        raise(fences, pointBy(home.lane, home.along, side * 15.3), home.yaw, 1, undefined, 1.3 * (close - 1))
      const hearth = i % 7 === 0 ? close : 0
      if (hearth > 0) fire.smoke(site.x + home.x, 6, site.z + home.z, 11, 0xf4f0ea, 0.4 * hearth, 8)
    }
    for (const [i, { lane, along, aside }] of fields.entries())
      if (i % 2 === 1 && isNear(fields[i], 1200)) raise(haystacks, pointBy(lane, along + 29, aside * 0.4), i, 1.2)
    raise(granaries, granary, granary.yaw, 0.74, 0xd8b060, ruined > 0 && ruined < ABLAZE ? -2 : 0).pose(
      0,
      ruined > 0 ? 0.72 : 0,
    )
    raise(banners, pointBy(lanes[1], 13, 7), -1.2, 1.5, REALM_COLORS[realm])
    const mill = pointBy(lanes[2], lanes[2].firstField - 4, 42)
    raise(mills, mill, -0.5, 1.25, ROOFS[3])
    raise(sails, mill, -0.5, 1.25, undefined, 13 * grown).pose(0.6 * shared.seconds.value + (cell % 7))
    if (isTown) raise(keeps, pointBy(lanes[0], 52, -52), granary.yaw, 1.7, REALM_COLORS[realm])
    else {
      raise(chapels, pointBy(lanes[2], 19, -13), granary.yaw, 1, SLATE)
      raise(wells, pointBy(lanes[3], 13, -8), 0, 1)
    }
  }

  return ({ view, distance }: Rig): void => {
    if (distance > 3 * END) return
    const [{ kept }] = living.rollsOf(Village)
    const reach = Math.ceil((distance + END) / SPACING)
    const middle = land.cellAt(view)
    const lines = (at: number) =>
      Array.from({ length: 2 * reach + 1 }, (_, i) => at - reach + i).filter((line) => line >= 0 && line < land.columns)
    const columns = lines(middle % land.columns)
    for (const row of lines(Math.floor(middle / land.columns))) {
      for (const column of columns) {
        const cell = row * land.columns + column
        const site = land.people[cell] > 0 && land.siteOf(cell)
        if (!site || !stage.sees(site.x, 0, site.z, VILLAGE_RADIUS)) continue
        const ruined = kept.Farm.ruined[cell]
        if (stage.nearness(site.x, 0, site.z, FADE, END) > 0) draw(cell, site, ruined, kept.Banner.realm[cell])
        if (ruined === 0) continue
        const { granary } = planAt(cell)
        const [x, z] = [site.x + granary.x, site.z + granary.z]
        fire.smoke(x, 6, z, (ruined < ABLAZE ? 35 : 70) + distance / 14, 0x4a4240, ruined < ABLAZE ? 0.4 : 0.9, 30)
        if (ruined >= ABLAZE) fire.flames(x, 1, z, 6.5 + distance / 150)
      }
    }
  }
}
