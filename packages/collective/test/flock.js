// A small game for the tests: flights of birds in a row along X, which drift along Z.
import { createView, setRotation } from '@farfield/base'
import { createPopulation, defineCollective, defineEffect, defineLeaf } from '@farfield/collective'
import { defineLadder } from '@farfield/lod'
import { lodPlugin } from '@farfield/lod/plugin'
import { exact, within } from '@farfield/memento'
import { addPlugin, addRatedSystem, createScheduler, step } from '@farfield/scheduler'
import { Clock, columnsOf, createWorld, defineComponent, field } from '@farfield/soa'

export const SPACING = 100
export const FLIGHT_RADIUS = 20
export const Body = defineComponent('Body', { health: field.u8(3), mud: field.f32() })
export const Bird = defineLeaf({
  name: 'bird',
  radius: 1,
  stray: 2,
  kept: Body,
  memento: { health: exact(0, 3), mud: within(0.5, 0, 100) },
})

export const wound = defineEffect(Bird, 'wound', (body, amount) => {
  body.health = Math.max(0, body.health - amount)
  return body.health === 0 ? 'dead' : undefined
})

export function defineFlock({ count = 8, speed = 0, radius = FLIGHT_RADIUS } = {}) {
  const Flight = defineCollective({
    name: 'flight',
    member: Bird,
    count,
    traits: (_, { first }) => ({ x: (first / count) * SPACING }),
    advance({ x }, time, pose) {
      Object.assign(pose, { x, z: time * speed, radius })
      setRotation(pose, time * speed * 0.05, 0)
    },
    generate: (draw, slot) => ({
      offset: { x: (slot / count - 0.5) * 36, y: draw('y').between(-5, 5), z: 0 },
      kept: { mud: draw('mud').between(0, 9) },
    }),
  })
  const rowOf = (member, name) =>
    defineCollective({
      name,
      member,
      count: 3,
      traits: (_, { first, size }) => ({
        from: (first / count) * SPACING,
        length: (Math.ceil(size / count) - 1) * SPACING,
      }),
      advance: ({ from, length }, time, pose) =>
        Object.assign(pose, { x: from + length / 2, z: time * speed, radius: length / 2 + FLIGHT_RADIUS }),
    })
  return { Flight, Flock: rowOf(rowOf(Flight, 'skein'), 'flock') }
}

/** A bird is 12 pixels across at 104 m, and 10 at 125 m. The view starts 500 m from the first flight, facing it. */
export function createFlock({ shape, capacity = 400, tick = () => {}, unfold, ...options } = {}) {
  const { Flight, Flock } = defineFlock(shape)
  const world = createWorld({ capacity })
  const scheduler = createScheduler({ hertz: 10, maxCatchUp: 100 })
  const view = createView({ z: 500 })
  const catchUp = (entity) => flight.catchUp(entity)
  const lod = lodPlugin(world, {
    views: [view],
    ladder: defineLadder({ axis: 'distance', finer: 'below', thresholds: [40, 80] }),
    catchUp,
  })
  const population = createPopulation(world, {
    root: Flock,
    seed: 1,
    views: [view],
    budget: 100,
    unfold: { enter: 12, exit: 10, ...unfold },
    effects: [wound],
    catchUp,
    ...options,
  })
  for (const event of ['onUnfold', 'onExit', 'onEffect', 'onDeath'])
    if (options[event]) population[event](options[event])
  addPlugin(scheduler, lod)
  addPlugin(scheduler, population)
  const fly = ({ ids, elapsed, count }) => {
    for (let i = 0; i < count; i++) {
      tick(ids[i], elapsed[i])
      population.place(ids[i])
    }
  }
  const flight = addRatedSystem(scheduler, fly, {
    hertz: [10, 3, 1],
    buckets: lod.levels,
    clocks: columnsOf(world, Clock).time,
  })
  const play = (seconds, move) => {
    Object.assign(view, move)
    step(scheduler, seconds)
    return population.census()
  }
  return { world, scheduler, view, population, Flight, play, catchUp }
}
