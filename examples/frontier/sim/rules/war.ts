// Bands march out to plunder a neighbour: outlaws anywhere, and armies across a border. ../battle has their fighting.
import { defineArrival, defineRule } from '@farfield/living'
import type { Draw } from '@farfield/memento'
import { type Atlas, Band, type Held, type HeldVillage, OUTLAWS } from '../kinds'
import { distanceOf } from '../land/land'
import { findRoute } from '../land/roads'
import { moveIn, setOut } from './parties'

export const MARCHING_PACE = 3

type HeldBand = Held<typeof Band>

/** Sends a band by road to a village, from wherever it is. Returns false, and changes nothing, if there is no way. */
export function march({ land }: Atlas, band: HeldBand, goal: number): boolean {
  const route = findRoute(land, band.position, goal)
  if (route.length === 0) return false
  band.kept.Errand.goal = goal
  band.travel(route, { speed: MARCHING_PACE })
  return true
}

export function defineWar(atlas: Atlas) {
  const { land, Village } = atlas

  function raise(village: HeldVillage, realm: number, goal: number, share: number): void {
    const count = Math.floor(village.living * share)
    if (count >= 5) setOut(atlas, village, Band, { count, goal, speed: MARCHING_PACE }).kept.Banner.realm = realm
  }

  function muster(village: HeldVillage, _: number, draw: Draw): void {
    if (village.living === 0 || !draw('is restless').chance(0.4)) return
    const here = land.cellAt(village.position)
    const roads = land.roadsFrom(here)
    if (roads.length === 0) return
    const goal = draw('goal').pick(roads)
    const other = atlas.open(village, goal)
    const [ours, theirs] = [village.kept.Banner.realm, other.kept.Banner.realm]
    const isOutlawed = ours === theirs
    if (isOutlawed && !draw('turns outlaw').chance(village.kept.Farm.hungry > 0 ? 0.3 : 0.03)) return
    raise(village, isOutlawed ? OUTLAWS : ours, goal, draw('ours').between(0.05, isOutlawed ? 0.1 : 0.3))
    // An army is always met on the road. Outlaws mostly come unawares.
    if (!isOutlawed || draw('is warned').chance(0.2)) raise(other, theirs, here, draw('theirs').between(0.05, 0.3))
  }

  function plunder(band: HeldBand, village: HeldVillage, draw: Draw): void {
    village.give(band, 'Stores.food', 10 * band.living)
    village.give(band, 'Stores.silver', 2 * band.living)
    village.note('raid', { amount: village.kill(draw('slain').binomial(band.living, 0.05)), other: band.reference })
  }

  function arrive(band: HeldBand, draw: Draw): void {
    const { Errand, Banner } = band.kept
    const village = atlas.open(band, Errand.goal)
    if (Errand.isPlayers) band.note('arrival', { amount: band.living, other: village.reference })
    else if (Errand.goal === Errand.home) moveIn(band, village)
    else {
      if (Banner.realm !== village.kept.Banner.realm) plunder(band, village, draw)
      march(atlas, band, Errand.home)
    }
  }

  /** A battle halts both sides. Whoever is left takes up their errand again. */
  function rally(band: HeldBand): void {
    const { goal, isPlayers } = band.kept.Errand
    if (band.engaged > 0 || band.destination) return
    if (band.living === 0 && !isPlayers) band.disband()
    else if (!isPlayers || distanceOf(band.position, land.siteOf(goal)) > 1) march(atlas, band, goal)
  }

  return [
    defineRule(Village, { name: 'muster', every: 900 }, muster),
    defineRule(Band, { name: 'rally', every: 15 }, rally),
    defineArrival(Band, arrive),
  ]
}
