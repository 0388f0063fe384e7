// How the game begins: where the player stands, who is with him, and who is on the road already.
import type { Reference } from '@farfield/collective'
import type { Living } from '@farfield/living'
import { drawFrom, seedOf } from '@farfield/memento'
import { type Atlas, Band } from './kinds'
import type { Land } from './land/land'
import { sendCaravan } from './rules/trade'
import { attack, muster } from './rules/war'

const FOLLOWERS = 30
const CENTRE = { x: 0, y: 0, z: 0 }

function foreignRoadFrom({ siteOf, roadsFrom, realmAt }: Land, village: number): number | undefined {
  const realmOf = (cell: number) => realmAt(siteOf(cell).x, siteOf(cell).z)
  return roadsFrom(village).find((other) => realmOf(other) !== realmOf(village))
}

/** Whether a village has no drought in the first twenty minutes. */
export function isSpared(land: Land, village: number): boolean {
  const { x, z } = land.siteOf(village)
  return [0, 600, 1200].every((time) => land.droughtAt(x, z, time) === 0)
}

/** The first border village east of the centre that has no drought coming, so that there is a war to walk to. */
export function findHome(land: Land): number {
  for (let cell = land.cellAt(CENTRE); cell < land.cells; cell++)
    if (isSpared(land, cell) && foreignRoadFrom(land, cell) !== undefined) return cell
  return land.cellAt(CENTRE)
}

const drawFor = (land: Land, village: number) => drawFrom(seedOf('opening', land.seed, village))

/** A sample of the villages takes its first turn now, with a head start. */
export function stir(atlas: Atlas, living: Living, takesPart: (village: number) => boolean): void {
  const { land, Village, referenceOf } = atlas
  for (let number = 0; number < land.cells; number += 3) {
    if (land.people[number] === 0 || !takesPart(number)) continue
    living.change(referenceOf(number), Village, (village) => {
      const draw = drawFor(land, number)
      const headStart = draw('head start').between(0, 0.98)
      sendCaravan(atlas, village, draw, headStart)
      muster(atlas, village, draw, headStart / 2)
    })
  }
}

/** Returns the player's band. */
export function begin(atlas: Atlas, living: Living, home: number): Reference {
  const { land } = atlas
  stir(atlas, living, (village) => village !== home)
  return living.found(Band, land.siteOf(home), (band) => {
    const [village, enemy] = [atlas.open(band, home), foreignRoadFrom(land, home)]
    if (enemy !== undefined) attack(atlas, village, enemy, drawFor(land, home), 0.38)
    village.transfer(band, Math.min(FOLLOWERS, village.living >> 2))
    Object.assign(band.kept.Errand, { home, goal: home, isPlayers: 1 })
    band.kept.Banner.realm = village.kept.Banner.realm
  })
}
