// A small game with a switch for each mistake that a game can make: a row of flocks, and trees on a budget.
import { createArena, createView, touchesFrustum, writeFrustum } from '@farfield/base'
import { createPopulation, defineCollective, defineEffect, defineLeaf, nearerThan } from '@farfield/collective'
import { createBudget, createLevels, defineLadder } from '@farfield/lod'
import { createDistanceAxis } from '@farfield/lod/distance'
import { lodPlugin } from '@farfield/lod/plugin'
import { exact, within } from '@farfield/memento'
import { addPlugin, addRatedSystem, addSystem, createScheduler, step } from '@farfield/scheduler'
import { attach, Clock, columnsOf, createWorld, defineComponent, detach, field, queryOf, spawn } from '@farfield/soa'
import { pointView } from '@farfield/testing'
import { addComponent } from 'bitecs'
import fc from 'fast-check'

const SHEEP = 20
const TREES = 12
const Coat = defineComponent('Coat', { wool: field.u8(3), mud: field.f32() })
/** No kind declares these. They are attached in play. */
const Bell = defineComponent('Bell', { pitch: field.u8() })
const Fleas = { count: new Uint8Array(41) }
const Sheep = defineLeaf({
  name: 'sheep',
  radius: 1,
  kept: Coat,
  memento: { wool: exact(0, 3), mud: within(0.5, 0, 50) },
  conserve: ['wool'],
})

const shear = defineEffect(Sheep, 'shear', (coat) => {
  coat.mud += 1.3
  return coat.wool-- === 0 ? 'dead' : undefined
})

function defineMeadow(bug) {
  let generated = 0
  const Flock = defineCollective({
    name: 'flock',
    member: Sheep,
    count: 4,
    traits: (_, { slot }) => ({ x: (slot - 2) * 70 }),
    advance: ({ x }, _, pose) => Object.assign(pose, { x, radius: 6 }),
    generate: (draw, slot) => ({
      offset: { x: slot, y: 0, z: 0 },
      kept: { mud: bug === 'generates from a counter' ? generated++ % 9 : draw('mud').between(0, 9) },
    }),
  })
  const advance = (_, __, pose) => Object.assign(pose, { radius: 150 })
  return defineCollective({ name: 'meadow', member: Flock, count: SHEEP / 4, traits: () => null, advance })
}

function plantTrees(bug, view, scheduler, arena) {
  const x = Array.from({ length: TREES }, (_, tree) => (tree - TREES / 2) * 25)
  const places = { x, y: x.map(() => 0), z: x.map(() => 0), radius: 10 }
  const ladder = defineLadder({
    finer: 'below',
    thresholds: [50, 100],
    band: bug === 'has no band' ? 0 : 0.1,
    dwell: bug === 'has no band' ? 0 : 0.5,
  })
  const trees = createLevels({ ladder, capacity: TREES, arena, budget: createBudget({ counts: [2, 5] }) })
  const distance = createDistanceAxis({ capacity: TREES, arena })
  trees.resize(TREES)

  function chooseTrees({ now }) {
    const distances = distance.measure([view], places, TREES)
    trees.choose(distances, now)
    const farthest = distances.indexOf(Math.max(...distances))
    if (bug === 'promotes past the budget')
      for (const [tree, metres] of distances.entries()) metres < 45 && trees.set(tree, 0)
    if (bug === 'forgets a far tree at a finer level' && trees.counts[1] === 0) trees.set(farthest, 1)
    if (bug === 'cuts a dwell short' && trees.counts[0] > 0 && scheduler.time.steps % 4 === 0)
      trees.set(trees.members[0][0], 1, now)
  }
  addSystem(scheduler, chooseTrees, { phase: 'plan' })

  function cull() {
    const planes = new Float64Array(24)
    const radius = bug === 'culls by centre' ? 0 : places.radius
    writeFrustum(view, planes)
    return [...x.keys()].filter((tree) => touchesFrustum(planes, x[tree] - view.x, -view.y, -view.z, radius))
  }
  return { trees, visible: () => ({ view, things: places, listed: cull() }) }
}

export const meadowWith =
  (bug) =>
  ({ seed, budget = 6, fullDetail, kernels }) => {
    const arena = createArena({ bytes: 100_000, kernels })
    const world = createWorld({ capacity: 40, arena })
    const scheduler = createScheduler({ hertz: 10, maxCatchUp: 1 })
    const view = createView()
    const catchUp = (entity) => graze.catchUp(entity)
    const ladder = defineLadder({ axis: 'distance', finer: 'below', thresholds: [40] })
    const rates = lodPlugin(world, { views: [view], ladder, catchUp })
    const sheep = createPopulation(world, {
      root: defineMeadow(bug),
      seed,
      views: [view],
      budget: fullDetail ? SHEEP : bug === 'ignores its budget' ? 2 * budget : budget,
      unfold: {
        enter: fullDetail ? 0 : 12,
        exit: fullDetail ? 0 : bug === 'unfolds with no band' ? 12 : 10,
        dwell: 0.5,
        ease: 0.2,
        when: bug === 'has a rule with no band' ? nearerThan(60, { band: 0 }) : undefined,
      },
      effects: [shear],
      catchUp,
    })
    const coats = columnsOf(world, Coat)
    const clocks = columnsOf(world, Clock).time
    const tally = { fleeces: 0, luck: 0 }

    function eat({ ids, count }) {
      for (const entity of ids.subarray(0, count)) {
        sheep.place(entity)
        if (bug === 'muddies what it shows') coats.mud[entity] = 40
      }
    }
    addPlugin(scheduler, rates)
    addPlugin(scheduler, sheep)
    const graze = addRatedSystem(scheduler, eat, { hertz: [10, 1], buckets: rates.levels, clocks })
    if (bug === 'folds without catching up') graze.catchUp = () => {}

    sheep.onEffect(({ entity }) => {
      if (bug !== 'counts only live sheep' || entity !== 0) tally.fleeces++
      if (entity !== 0 && bug?.endsWith('that it was given')) {
        attach(world, entity, Bell.with({ pitch: 7 }))
        addComponent(world, entity, Fleas)
        Fleas.count[entity] = 5
      }
      if (bug === 'rolls its own dice') tally.luck = Math.random()
    })
    sheep.onUnfold((entity) => {
      if (bug === 'regrows wool on unfolding') coats.wool[entity] = 3
      if (bug === 'loses a bell that it was given') detach(world, entity, Bell)
      if (bug === 'resets a bitecs column that it was given') Fleas.count[entity] = 0
      if (bug === 'muddies by chance') coats.mud[entity] = 50 * Math.random()
    })
    sheep.onExit((_, reason) => {
      if (bug === 'leaves a copy behind' && reason === 'folded' && queryOf(world, [Coat]).count < 30) spawn(world, Coat)
    })
    rates.levels.onEnter((entity) => {
      if (bug === 'resets clocks on a change of level') clocks[entity] = Math.floor(scheduler.time.now)
    })

    const census = () => ({ ...sheep.census(), dead: 0, implicit: sheep.census().implicit + sheep.census().dead })
    const onExit = (listener) => sheep.onExit((entity, reason) => reason === 'folded' && listener(entity, reason))
    const [observer] = sheep.observers
    const deaf = {
      ...observer,
      onExit: (listener) => observer.onExit((leaf, reason) => reason === 'died' && listener(leaf, reason)),
    }
    const wrappers = {
      'tells an observer of no release': { observers: [deaf] },
      'counts no retirement': { census: () => ({ ...sheep.census(), retired: 0, total: SHEEP }) },
      'counts the dead as living': { census },
      'tells no exit of a death': { onExit },
    }
    return {
      ...plantTrees(bug, view, scheduler, arena),
      scheduler,
      rates,
      sheep: { ...sheep, ...wrappers[bug] },
      tally,
      step(dt, { camera, command }) {
        pointView(view, camera)
        for (let i = 0; command && i < command.times; i++) sheep.send(command.shear, shear, 1)
        if (bug === 'counts no retirement' && command) sheep.retire(command.shear)
        if (bug === 'throws' && camera.zoom > 2) throw new Error('The lens broke.')
        step(scheduler, dt)
      },
      dispose: () => arena.dispose(),
    }
  }

export const play = {
  settings: { budget: 6 },
  camera: { reach: 300, thresholds: [50, 100] },
  commands: fc.record({ shear: fc.nat(SHEEP - 1), times: fc.integer({ min: 1, max: 4 }) }),
  input: (moment) => moment,
  state: ({ tally }) => tally,
  twin: { state: ({ tally }) => ({ fleeces: tally.fleeces }) },
  visible: (game) => game.visible(),
  frames: 15,
}
