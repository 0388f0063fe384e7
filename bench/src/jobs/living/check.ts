// A small land must come to what the same rules come to on plain arrays, where meetings are found by sampling every pair.
import { deepStrictEqual, ok } from 'node:assert'
import type { Point } from '@farfield/base'
import type { Draw } from '@farfield/memento'
import * as rules from './land'

const [VILLAGES, BANDS, SECONDS] = [49, 30, 2000]
const SAMPLE = 0.02

function playVillage(dice: readonly Draw[]): number[] {
  let [food, living] = [rules.FIRST_FOOD, rules.VILLAGERS]
  for (const draw of dice) {
    food = Math.max(food + rules.harvestOf(draw) - living, 0)
    living += rules.birthsOf(draw, living) - rules.deathsOf(draw, living, food)
  }
  return [food, living]
}

function playBands(dice: readonly Draw[][]): number[] {
  const bands = [...rules.startsOf(VILLAGES, BANDS)].map((start) => ({ ...start, since: 0, met: 0, at: start.from }))
  const gapOf = (a: Point, b: Point): number => Math.sqrt((a.x - b.x) ** 2 + (a.z - b.z) ** 2)
  const together = new Uint8Array(BANDS * BANDS)
  for (let sample = 0; sample <= SECONDS / SAMPLE; sample++) {
    for (const [i, band] of bands.entries()) {
      const seconds = gapOf(band.from, band.to) / band.speed
      if (sample * SAMPLE >= band.since + seconds) {
        band.since += seconds
        band.from = band.to
        band.to = rules.nextStop(dice[i].shift() as Draw, band.to.x, band.to.z, rules.edgeOf(VILLAGES))
      }
      const { from, to } = band
      const share = ((sample * SAMPLE - band.since) * band.speed) / gapOf(from, to)
      band.at = { x: from.x + (to.x - from.x) * share, y: 0, z: from.z + (to.z - from.z) * share }
      for (let k = 0; k < i; k++) {
        const isNear = Number(gapOf(band.at, bands[k].at) <= rules.RANGE)
        if (isNear > together[i * BANDS + k]) for (const each of [band, bands[k]]) each.met++
        together[i * BANDS + k] = isNear
      }
    }
  }
  return bands.map(({ met }) => met)
}

/** Returns how many meetings it compared. */
export function checkSmallLand(): number {
  const dice = new Map<number, Draw[]>()
  const land = rules.createLand(VILLAGES, BANDS, (group, draw) => dice.set(group, [...(dice.get(group) ?? []), draw]))
  land.addBands()
  for (let step = 0; step < SECONDS / rules.DT; step++) land.step(rules.DT)
  const [[villages], [bands]] = [land.living.rollsOf(rules.Village), land.living.rollsOf(rules.Band)]
  for (let row = 0; row < VILLAGES; row++) {
    const own = dice.get(villages.referenceAt(row)) ?? []
    deepStrictEqual(
      [villages.kept.food[row], villages.living[row], own.length],
      [...playVillage(own), SECONDS / rules.EVERY],
    )
  }
  const met = playBands(Array.from({ length: BANDS }, (_, row) => dice.get(bands.referenceAt(row)) ?? []))
  deepStrictEqual(Array.from(bands.kept.met).slice(0, BANDS), met)
  ok(met.some(Boolean))
  return met.reduce((sum, count) => sum + count) / 2
}
