import { createView, writeBasis } from '@farfield/base'
import { createPopulation, createRound, defineCollective, defineLeaf, followRound, Listed } from '@farfield/collective'
import { addPlugin, createScheduler, step } from '@farfield/scheduler'
import { createTable, createWorld, Orientation, Position } from '@farfield/soa'
import fc from 'fast-check'
import { expect, test } from 'vitest'

function poseAt(round, time) {
  const pose = {}
  followRound(round, time, pose)
  return pose
}

function frontOf(rotation, plane) {
  const basis = new Float64Array(9)
  writeBasis(rotation, basis)
  return plane === 'xy' ? { x: basis[0], y: basis[1], z: basis[2] } : { x: -basis[6], y: -basis[7], z: -basis[8] }
}

const near = ({ x, y, z }) => ({ x: expect.closeTo(x, 6), y: expect.closeTo(y, 6), z: expect.closeTo(z, 6) })

test('a round keeps its timetable on any day, and faces the way that it goes or last went', () => {
  const coordinate = fc.integer({ min: -2, max: 2 })
  const place = fc.record({ x: coordinate, y: coordinate, z: coordinate })
  const legs = fc.array(fc.record({ place, stay: fc.nat(3), walk: fc.integer({ min: 1, max: 9 }) }), { minLength: 1 })
  const shift = fc.integer({ min: -50, max: 50 })
  fc.assert(
    fc.property(legs, shift, shift, fc.constantFrom('xz', 'xy'), (legs, start, day, plane) => {
      let period = 0
      const stops = legs.map(({ place, stay, walk }) => {
        const arrive = start + period
        period += stay + walk
        return { place, arrive, leave: arrive + stay }
      })
      const round = createRound(stops, { period, plane })
      let front = null
      for (const [index, { place: from, arrive, leave }] of [...stops, ...stops].entries()) {
        const { walk } = legs[index % legs.length]
        const to = legs[(index + 1) % legs.length].place
        const resting = poseAt(round, day * period + (arrive + leave) / 2)
        expect(resting).toMatchObject(near(from))
        if (front) expect(frontOf(resting, plane)).toEqual(near(front))

        const [x, y, z] = [to.x - from.x, to.y - from.y, to.z - from.z]
        const walking = poseAt(round, day * period + leave + walk / 4)
        expect(walking).toMatchObject(near({ x: from.x + x / 4, y: from.y + y / 4, z: from.z + z / 4 }))
        const [up, back] = plane === 'xy' ? [y, 0] : [0, z]
        const length = Math.hypot(x, up, back)
        if (length > 0) front = { x: x / length, y: up / length, z: back / length }
        if (front) expect(frontOf(walking, plane)).toEqual(near(front))
      }
    }),
    { numRuns: 40 },
  )
})

test('a round that would leap is refused, with the stop and the times', () => {
  const [home, work] = [{ x: 0 }, { x: 9 }]
  const roundOf = (arrive, leave) => () =>
    createRound(
      [
        { place: home, arrive: 0, leave: 5 },
        { place: work, arrive, leave },
      ],
      { period: 20 },
    )
  expect(roundOf(5, 9)).toThrow("A round leaves stop 0 at 5 s, so it can't reach stop 1 at 5 s.")
  expect(roundOf(9, 20)).toThrow("can't be back at stop 0 at 20 s. Give it a longer period.")
  expect(roundOf(9, 8)).toThrow("The leave of a round's stop 1 must be a finite number of at least 9, but is 8.")
  expect(roundOf(Number.NaN)).toThrow("The arrive of a round's stop 1")
  expect(() => createRound([], { period: 1 })).toThrow('at least one stop')
  expect(poseAt(createRound([{ place: work, arrive: 0, leave: 20 }], { period: 20 }), 33).x).toBe(9)
})

const beat = [
  { place: { x: 0 }, arrive: 0 },
  { place: { x: 10 }, arrive: 10 },
]
const Guard = defineLeaf({
  name: 'guard',
  radius: 1,
  traits: () => createRound(beat, { period: 20 }),
  path: followRound,
  topSpeed: 1,
})
const Watch = defineCollective({ name: 'watch', member: Guard, count: 2 })

test.each(['live', 'folded'])('a %s leaf that is stopped on its round faces as it did', (status) => {
  const scheduler = createScheduler()
  const guards = createPopulation(createWorld({ capacity: 8 }), { root: Watch, seed: 1 })
  addPlugin(scheduler, guards)
  if (status === 'live') guards.pin(0)
  step(scheduler, 0.1)
  const { position } = guards.inspect(0)
  guards.split(0, { position })
  step(scheduler, 0.1)
  expect(guards.inspect(0)).toMatchObject({ status, position })
  expect(frontOf(guards.inspect(0).orientation)).toEqual(near({ x: 1, y: 0, z: 0 }))
})

test('a search leaves nothing of the last one in a plain array', () => {
  const guards = createPopulation(createWorld({ capacity: 8 }), { root: Watch, seed: 1 })
  const found = [7, 8, 9]
  guards.withinRadius({ x: 0, y: 0, z: 0 }, 1, found)
  expect(found).toEqual([0, 1])
})

test('a listing says where a misplaced hider goes', () => {
  const guards = createPopulation(createWorld({ capacity: 8 }), { root: Watch, seed: 1 })
  const table = createTable([Position, Orientation, Listed], { capacity: 2 })
  const hider = { hidesSphere: () => false, hidesBox: () => false }
  expect(() => guards.list(createView(), 0, table, Guard, hider)).toThrow('put undefined before it')
})
