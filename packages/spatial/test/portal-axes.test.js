import { createCellTracker, createHearing, createPortalCount } from '@farfield/spatial'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { holesOf, makeHouse, randoms } from './houses.js'

const THINGS = 40

/** `prepare` returns a check, which runs each time that the things are placed anew. Things 0 and 1 are the players. */
function inHouses(prepare) {
  const property = fc.property(randoms, (random) => {
    const house = makeHouse(random)
    const tracker = createCellTracker({ cells: house.cells, capacity: THINGS })
    const check = prepare(house, tracker, random)
    for (let round = 0; round < 3; round++) {
      const things = Array.from({ length: THINGS }, () => random.below(house.layout.cellCount)).map((cell) => ({
        cell,
        at: house.pointIn(cell),
      }))
      for (const [id, { at }] of things.entries()) tracker.place(id, ...at)
      check(things)
    }
  })
  fc.assert(property, { numRuns: 10 })
}

/** Dijkstra's search with no heap and no bound. Returns every stop, cheapest first. */
function search(holes, starts, priceOf) {
  const centreOf = ({ corners }) => corners[0].clone().lerp(corners[2], 0.5)
  const waiting = starts.map((start) => ({ ...start, cost: 0, length: 0, first: -1 }))
  const done = new Map()
  while (waiting.length > 0) {
    const stop = waiting.sort((a, b) => b.cost - a.cost).pop()
    if (done.has(stop.hole ?? stop)) continue
    done.set(stop.hole ?? stop, stop)
    for (const hole of holes[stop.cell]) {
      const leg = centreOf(hole).distanceTo(stop.at)
      const at = hole.matrix ? centreOf(hole).applyMatrix4(hole.matrix) : centreOf(hole)
      const first = stop.hole ? stop.first : hole.portal
      waiting.push({
        hole,
        cell: hole.target,
        at,
        first,
        cost: stop.cost + priceOf(hole.portal, leg),
        length: stop.length + leg,
      })
    }
  }
  return [...done.values()]
}

test('hearing finds the path of least loss, through open, part open and shut doors, and warps', () => {
  const met = { heard: 0, unheard: 0 }
  inHouses(({ layout, shares }, tracker, random) => {
    const shutLoss = shares.map(() => random(3, 15))
    const hearing = createHearing({
      tracker,
      listeners: [0, 1],
      lossPerMetre: 1.5,
      openLoss: 2,
      shutLoss,
      maxLoss: 35,
    })
    const priceOf = (portal, leg) => 1.5 * leg + shutLoss[portal] + (2 - shutLoss[portal]) * shares[portal]
    return (things) => {
      const stops = search(holesOf(layout), things.slice(0, 2), priceOf)
      const loss = hearing.measure(0, THINGS)
      for (const [id, { cell, at }] of things.entries()) {
        const [way] = stops
          .filter((stop) => stop.cell === cell)
          .map(({ cost, length, first, at: from }) => [
            cost + 1.5 * at.distanceTo(from),
            length + at.distanceTo(from),
            first,
          ])
          .filter(([cost]) => cost <= 35)
          .sort(([a], [b]) => a - b)
        const wanted = way ?? [Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY, -1]
        expect([loss[id], hearing.distance[id], hearing.arrival[id]]).toEqual(
          wanted.map((value) => expect.closeTo(value, 3)),
        )
        met[way ? 'heard' : 'unheard']++
      }
      expect([...hearing.heard.slice(0, hearing.count).sort()]).toEqual([...loss.keys()].filter((id) => loss[id] <= 35))
    }
  })
  expect(Math.min(met.heard, met.unheard)).toBeGreaterThan(100)
})

test.each([true, false])('portals are counted to the nearest player, with passesShutDoors %s', (passesShutDoors) => {
  inHouses(({ layout, holes }, tracker) => {
    const count = createPortalCount({ tracker, players: [0, 1], max: 3, passesShutDoors })
    expect(() => count.measure(0, THINGS + 1)).toThrow('capacity')
    return (things) => {
      const stops = search(passesShutDoors ? holesOf(layout) : holes, things.slice(0, 2), () => 1)
      const stepsTo = (cell) =>
        stops.find((stop) => stop.cell === cell && stop.cost <= 3)?.cost ?? Number.POSITIVE_INFINITY
      expect([...count.measure(0, THINGS)]).toEqual(things.map(({ cell }) => stepsTo(cell)))
      expect([...count.byCell]).toEqual(holes.map((_, cell) => stepsTo(cell)))
    }
  })
})
