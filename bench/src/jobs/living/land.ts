// Villages that eat and breed, and bands that walk between them, eat, and hail one another.
import { defineLeaf, lattice } from '@farfield/collective'
import {
  createLiving,
  defineArrival,
  defineEncounter,
  defineParty,
  defineRule,
  defineSettlement,
} from '@farfield/living'
import type { Draw } from '@farfield/memento'
import { createSimulation } from '@farfield/simulation'
import { defineComponent, field } from '@farfield/soa'
import { createRandom } from '../../job'

export const [DT, EVERY, SPACING, RANGE] = [1 / 50, 10, 900, 40]
export const [VILLAGERS, MOST_VILLAGERS, FIRST_FOOD, RATIONS] = [500, 800, 5000, 60_000]

export const harvestOf = (draw: Draw): number => draw('harvest').integer(400, 620)
export const birthsOf = (draw: Draw, living: number): number => draw('births').binomial(living, 0.001)
export const deathsOf = (draw: Draw, living: number, food: number): number =>
  draw('deaths').binomial(living, food === 0 ? 0.01 : 0.001)

/** The next village along a road, turning back at the edge of the land. */
export function nextStop(draw: Draw, x: number, z: number, edge: number) {
  const way = draw('way').integer(0, 3)
  const step = (from: number, by: number): number => (Math.abs(from + by) > edge ? from - by : from + by)
  const by = way < 2 ? SPACING : -SPACING
  return way % 2 === 0 ? { x: step(x, by), y: 0, z } : { x, y: 0, z: step(z, by) }
}

export const edgeOf = (villages: number): number => ((Math.ceil(Math.sqrt(villages)) - 1) * SPACING) / 2

/** Each starts somewhere on a road, on its way to a village. */
export function* startsOf(villages: number, bands: number) {
  const [random, edge] = [createRandom(7), edgeOf(villages)]
  const crossing = (): number => SPACING * Math.floor((random() * 2 * edge) / SPACING) - edge
  for (let band = 0; band < bands; band++) {
    const to = { x: crossing(), y: 0, z: crossing() }
    yield { from: { ...to, x: to.x + SPACING * random() }, to, speed: Math.fround(3 + 2 * random()) }
  }
}

const Person = defineLeaf({ name: 'person', radius: 1 })
const Granary = defineComponent('Granary', { food: field.u32(FIRST_FOOD) })
const Pack = defineComponent('Pack', { rations: field.u16(RATIONS), met: field.u16(), speed: field.f32() })
export const Village = defineSettlement({
  name: 'village',
  member: Person,
  count: MOST_VILLAGERS,
  members: () => VILLAGERS,
  kept: Granary,
  conserve: ['food'],
})
export const Band = defineParty({ name: 'band', member: Person, count: 40, kept: Pack })

/** `hear` is told of the dice of each tick and arrival, so that they can be replayed on plain arrays. */
export function createLand(villages: number, bands: number, hear?: (group: number, draw: Draw) => void) {
  const edge = edgeOf(villages)
  const rules = [
    defineRule(Village, { name: 'live', every: EVERY, local: true }, (village, _seconds, draw) => {
      const { kept, living } = village
      hear?.(village.reference, draw)
      kept.food = Math.max(kept.food + harvestOf(draw) - living, 0)
      village.kill(deathsOf(draw, living, kept.food))
      village.bear(birthsOf(draw, living))
    }),
    defineRule(Band, { name: 'eat', every: EVERY }, ({ kept, living }) => {
      kept.rations = Math.max(kept.rations - living, 0)
    }),
    defineArrival(Band, (band, draw) => {
      const { x, z } = band.position
      hear?.(band.reference, draw)
      band.travel([nextStop(draw, x, z, edge)], { speed: band.kept.speed })
    }),
    defineEncounter(Band, Band, {
      name: 'hail',
      within: RANGE,
      meet(a, b) {
        a.kept.met++
        b.kept.met++
      },
    }),
  ]
  const root = lattice(Village, { count: villages, spacing: SPACING })
  const game = createSimulation({ population: { root, kinds: [Band], seed: 1, budget: 2000 } })
  const living = createLiving(game.population, { rules })
  game.addPlugin(living)
  function addBands(): void {
    for (const { from, to, speed } of startsOf(villages, bands)) {
      living.found(Band, from, (band) => {
        band.kept.speed = speed
        band.bear(20)
        band.travel([to], { speed })
      })
    }
  }
  return { ...game, living, addBands }
}
