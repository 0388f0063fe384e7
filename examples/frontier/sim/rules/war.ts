// Bands march out to plunder a neighbour: outlaws anywhere, and armies across a border. ../battle has their fighting.
import { defineArrival, defineRule } from '@farfield/living'
import type { Draw } from '@farfield/memento'
import { type Atlas, Band, type Held, type HeldVillage, OUTLAWS } from '../kinds'
import { distanceOf } from '../land/land'
import { findRoute } from '../land/roads'
import { moveIn, setOut } from './parties'

export const MARCHING_PACE = 3
/** The dice of a battle are calibrated for bands of at least this many. */
const SMALLEST_BAND = 20

type HeldBand = Held<typeof Band>

/** Sends a band by road to a village, from wherever it is. Returns false, and changes nothing, if there is no way. */
export function march({ land }: Atlas, band: HeldBand, goal: number): boolean {
  const route = findRoute(land, band.position, goal)
  if (route.length === 0) return false
  band.kept.Errand.goal = goal
  band.travel(route, { speed: MARCHING_PACE })
  return true
}

/** A village that has lost a third of its people waits to grow back. */
const canFight = ({ living, kept }: HeldVillage): boolean =>
  living >= Math.max((2 * kept.Farm.feeds) / 3, 2 * SMALLEST_BAND)

/** Villages of two realms each send an army against the other. Within a realm it is outlaws who go, seldom expected. */
export function attack(atlas: Atlas, village: HeldVillage, goal: number, draw: Draw, headStart = 0): void {
  function raise(from: HeldVillage, realm: number, goal: number, share: number): void {
    // A village in another region can be read but not changed, so it sends nobody to meet the attack.
    if (from.isGhost || !canFight(from)) return
    const count = Math.max(Math.floor(from.living * share), SMALLEST_BAND)
    setOut(atlas, from, Band, { count, goal, speed: MARCHING_PACE, headStart }).kept.Banner.realm = realm
  }
  const other = atlas.open(village, goal)
  const [ours, theirs] = [village.kept.Banner.realm, other.kept.Banner.realm]
  const share = ours === theirs ? 0.07 : 0.2
  raise(village, ours === theirs ? OUTLAWS : ours, goal, share * draw('ours').between(0.7, 1.3))
  if (ours !== theirs || draw('is warned').chance(0.3))
    raise(other, theirs, atlas.land.cellAt(village.position), share * draw('theirs').between(0.7, 1.3))
}

export function muster(atlas: Atlas, village: HeldVillage, draw: Draw, headStart = 0): void {
  if (!canFight(village) || !draw('is restless').chance(0.5)) return
  const roads = atlas.land.roadsFrom(atlas.land.cellAt(village.position))
  if (roads.length === 0) return
  const goal = draw('goal').pick(roads)
  const isBorder = atlas.open(village, goal).kept.Banner.realm !== village.kept.Banner.realm
  if (isBorder || draw('turns outlaw').chance(village.kept.Farm.hungry > 0 ? 0.2 : 0.02))
    attack(atlas, village, goal, draw, headStart)
}

function plunder(band: HeldBand, village: HeldVillage, draw: Draw): void {
  village.give(band, 'Stores.food', 10 * band.living)
  village.give(band, 'Stores.silver', 2 * band.living)
  village.note('raid', { amount: village.kill(draw('slain').binomial(band.living, 0.05)), other: band.reference })
}

export const defineWar = (atlas: Atlas) => [
  defineRule(atlas.Village, { name: 'muster', every: 900 }, (village, _, draw) => muster(atlas, village, draw)),

  defineArrival(Band, (band, draw) => {
    const { Errand, Banner } = band.kept
    const village = atlas.open(band, Errand.goal)
    if (Errand.isPlayers) return band.note('arrival', { amount: band.living, other: village.reference })
    if (Errand.goal === Errand.home) return moveIn(band, village)
    if (Banner.realm !== village.kept.Banner.realm) plunder(band, village, draw)
    march(atlas, band, Errand.home)
  }),

  // A battle halts both sides. Whoever is left takes up their errand again.
  defineRule(Band, { name: 'rally', every: 15 }, (band) => {
    if (band.engaged > 0 || band.destination) return
    const { goal, isPlayers } = band.kept.Errand
    if (band.living === 0 && !isPlayers) band.disband()
    else if (!isPlayers || distanceOf(band.position, atlas.land.siteOf(goal)) > 1) march(atlas, band, goal)
  }),
]
