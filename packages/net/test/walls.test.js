import { Deviation, inSightPast, inSightThrough } from '@farfield/collective'
import { columnsOf } from '@farfield/soa'
import { createCells } from '@farfield/spatial'
import { createOccluder } from '@farfield/spatial/occlusion'
import { describe, expect, test } from 'vitest'
import { screensOf, trianglesOf } from '../../../test/support/screens.js'
import { Coin, Wolf, wound } from './moor'
import { createTable, near } from './table'

/** Everyone starts here, south of a wall along z = 10. */
const START = { x: -30, y: 0, z: 3 }
const BEHIND = { x: -30, y: 0, z: 20 }
const WALL = [[-500, 10, 500, 10]]
const half = (cell, z) => ({ cell, min: { x: -500, y: -500, z }, max: { x: 500, y: 500, z: z + 500 } })

const RULES = {
  'a depth buffer': () => inSightPast(createOccluder(trianglesOf(WALL), { pixels: 4096 }), { eyeHeight: 1.6 }),
  cells: () =>
    inSightThrough(createCells({ cellCount: 2, portals: [], hulls: [half(0, -490), half(1, 10)] }), {
      canSee: (from, to) => from === to,
    }),
}

/** Makes a leaf live, and calls `move` with its entity in each step. */
function drive({ game, population }, leaf, move) {
  population.pin(leaf)
  game.addSystem(function drive({ now }) {
    const entity = population.inspect(leaf)?.entity
    if (entity) move(entity, now)
  })
}

describe.each(Object.entries(RULES))('behind a wall of %s', (name, createRule) => {
  test('not one byte depends on who moves, is hurt, dies, is made, or plays there', () => {
    function listen(meddles, when) {
      const table = createTable({ when })
      const { game, population, host, join, play } = table
      const [ann, bob] = [join('ann'), join('bob')]
      play(1)
      const { avatar, moveTo } = host.players.get('bob')
      expect(ann.see(avatar)).not.toBeNull()
      moveTo(BEHIND)
      play(1)
      // A wolf reaches 6 m from its place, and its pack may carry it 5 m nearer.
      const hidden = near(population, START, 55, Wolf).filter((wolf) => population.inspect(wolf).position.z > 24)
      expect(hidden.length).toBeGreaterThan(8)
      if (meddles) {
        bob.replica.steer({ x: 1, z: 0 })
        population.create(Coin, { position: BEHIND })
        drive(table, hidden[0], (entity, now) => {
          columnsOf(game.world, Deviation).x[entity] = 3 * Math.sin(now)
        })
        for (const [i, wolf] of hidden.slice(1).entries()) {
          if (i % 3 === 0) population.split(wolf)
          else population.send(wolf, wound, i % 3 === 1 ? 10 : 100)
        }
      }
      play(2)
      for (const wolf of hidden.slice(0, 4)) ann.replica.act('shoot', wolf)
      play(1)
      return { ann, sawBob: ann.see(avatar) !== null, perceives: host.players.get('ann').perceives(avatar) }
    }
    const [busy, quiet] = [true, false].map((meddles) => listen(meddles, createRule()))
    expect(busy.ann.down).toEqual(quiet.ann.down)
    expect([busy.sawBob, busy.perceives]).toEqual([false, false])
    expect(busy.ann.denials).toEqual(Array(4).fill(['shoot', 'There is no such thing in sight.']))
    // With no rule, the same meddling shows.
    if (name === 'cells') expect(listen(true).ann.down).not.toEqual(listen(false).ann.down)
  })

  test('a leaf that has only just gone out of sight is not said to have died', () => {
    const deathsAt = (z) => {
      const { population, join, play } = createTable({ when: createRule() })
      const [wolf] = near(population, START, 50, Wolf)
      population.split(wolf, { position: START })
      const { replica, see } = join('ann')
      const deaths = []
      replica.onDeath(({ reference }) => deaths.push(reference))
      play(1)
      expect(see(wolf)).not.toBeNull()
      population.travel(wolf, [{ ...START, z }], { speed: 1e4 })
      population.send(wolf, wound, 100)
      play(1)
      expect(see(wolf)).toBeNull()
      return deaths.length
    }
    expect([deathsAt(0), deathsAt(30)]).toEqual([1, 0])
  })
})

test('a player is told of another before he comes round a corner, whichever of them runs', () => {
  const corner = [[-500, 10, -20, 10]]
  const exact = screensOf(corner)
  for (const runner of ['ann', 'bob']) {
    const when = inSightPast(createOccluder(trianglesOf(corner), { pixels: 4096 }), { margin: 2, lean: 4 })
    const { host, join, play } = createTable({ when })
    const players = { ann: join('ann'), bob: join('bob') }
    play(0.5)
    const [ann, bob] = ['ann', 'bob'].map((id) => host.players.get(id))
    bob.moveTo({ x: -45, y: 0, z: 30 })
    play(1)
    expect(players.ann.see(bob.avatar)).toBeNull()
    players[runner].replica.steer({ x: 1, z: 0 })
    let inSight = 0
    play(runner === 'ann' ? 3 : 8, () => {
      const { x, z } = bob.position
      if (exact.hidesFrom(players.ann.replica.motion, x, 0, z, 1) || Math.hypot(x - ann.position.x, z - 3) > 50) return
      inSight++
      expect(players.ann.see(bob.avatar)).not.toBeNull()
    })
    expect(inSight).toBeGreaterThan(3)
  }
})

test('a leaf that was adrift as a door shut on it goes back to its place, as it was last known, until that opens', () => {
  const occluder = createOccluder({ positions: [], indices: [], doors: [{ name: 'gate', ...trianglesOf(WALL) }] })
  const table = createTable({ when: inSightPast(occluder, { margin: 0 }) })
  const { game, population, join, play } = table
  const wolf = near(population, START, 40, Wolf).find((each) => population.inspect(each).position.z > 21)
  const deviation = columnsOf(game.world, Deviation)
  drive(table, wolf, (entity, now) => {
    deviation.z[entity] = 2 * Math.sin(2 * now)
  })
  population.send(wolf, wound, 10)
  const { replica, see } = join('ann')
  const untouched = createTable().population
  const offPlace = () => Math.abs(see(wolf).position.z - untouched.locate(wolf, replica.time).position.z)
  play(1)
  expect(offPlace()).toBeGreaterThan(1)
  occluder.setDoorOpen('gate', false)
  play(0.6)
  population.send(wolf, wound, 10)
  play(2, () => expect(offPlace()).toBeLessThan(1e-6))
  expect(see(wolf).kept.Health.points).toBe(90)
  occluder.setDoorOpen('gate', true)
  play(0.6)
  expect([see(wolf).kept.Health.points, offPlace() > 1]).toEqual([80, true])
})
