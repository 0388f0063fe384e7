import { createArena } from '@farfield/base'
import { addPlugin, addSystem, createScheduler, step } from '@farfield/scheduler'
import * as soa from '@farfield/soa'
import { worldPlugin } from '@farfield/soa/plugin'
import { checkSubsets, SubsetError } from '@farfield/testing'
import fc from 'fast-check'
import { expect, test } from 'vitest'

const { columnsOf, defineComponent, field, has, Position, queryOf, spawn, Velocity } = soa
const Health = defineComponent('Health', { points: field.i32(50), most: field.f32(50) })
const Bar = defineComponent('Bar', { fill: field.f32() })
const Target = defineComponent('Target', { entity: field.entity() })
const Sword = defineComponent('Sword', { damage: field.u64(1n) })
const Bow = defineComponent('Bow', { range: field.f32(9) })
const Stunned = defineComponent('Stunned', { left: field.f32() })
const Arrow = defineComponent('Arrow', { flown: field.f32() })
const Fletching = defineComponent('Fletching', { wear: field.f32() })

/** A sound game, with `mistake` as one more system. */
const gameWith = (mistake, onInput) => () => {
  // Shrinking makes hundreds of worlds, and the usual arenas would set off a collection for every fourth.
  const world = soa.createWorld({ capacity: 200, arena: createArena({ bytes: 200_000 }) })
  const scheduler = createScheduler()
  addPlugin(scheduler, worldPlugin(world))
  const orcs = Array.from({ length: 8 }, () =>
    spawn(world, Position, soa.PreviousPosition, Velocity.with({ x: 1 }), Health, Bar, Target, Sword, Bow),
  )
  for (const [i, orc] of orcs.entries()) columnsOf(world, Target).entity[orc] = soa.handleOf(world, orcs[(i + 1) % 8])
  soa.setParent(world, spawn(world), orcs[0])
  const each = (terms, visit) => {
    for (const entity of queryOf(world, terms).ids()) visit(entity)
  }
  const of = (component) => columnsOf(world, component)
  const targetOf = (orc) => soa.entityOf(world, of(Target).entity[orc])
  const systems = {
    move: ({ dt }) => soa.integrate(world, dt),
    fight: () =>
      each([Target, Sword], (orc) => has(world, targetOf(orc), Health) && of(Health).points[targetOf(orc)]--),
    shoot: ({ steps }) => steps % 5 === 0 && each([Bow], () => soa.commandsOf(world).spawn(Arrow, Fletching)),
    fly: () => each([Arrow], (arrow) => ++of(Arrow).flown[arrow] > 3 && soa.despawn(world, arrow)),
    sweep: ({ steps }) => steps % 5 === 4 && each([Fletching], (arrow) => soa.despawn(world, arrow)),
    // A component that comes and goes within one system leaves its row changed, by right.
    flinch: ({ steps }) =>
      each([Health], (orc) => {
        soa.attach(world, orc, Stunned.with({ left: steps }))
        soa.detach(world, orc, Stunned)
      }),
    mistake: (time) => mistake?.({ world, each, of, targetOf, time }),
  }
  for (const [name, system] of Object.entries(systems)) addSystem(scheduler, system, { name })
  return {
    world,
    scheduler,
    step(dt, input) {
      onInput?.({ input, of, orcs })
      step(scheduler, dt)
    },
  }
}

const failureOf = (createGame, options) =>
  checkSubsets(createGame, options).then(
    () => expect.fail('Nothing was caught.'),
    (error) => (error instanceof SubsetError ? error : Promise.reject(error)),
  )

const fail = (message) => {
  throw new Error(message)
}

test('a sound game passes, with the standard systems, and the report says what was met', async () => {
  const { missing, systems, summary } = await checkSubsets(gameWith(null), { keep: [Bar] })
  for (const name of ['Health', 'Position', 'Scale', 'Parent', 'Arrow']) expect(missing[name]).toBeGreaterThan(0)
  expect(missing).not.toHaveProperty('Bar')
  expect(Object.keys(systems)).toEqual(expect.arrayContaining(['fight', 'rememberPositions', 'updateTransforms']))
  expect(summary).toContain(`Health (${missing.Health})`)
})

const MISTAKES = {
  'divides by what is missing': [
    ({ each, of }) => each([Bar], (orc) => (of(Bar).fill[orc] = of(Health).points[orc] / of(Health).most[orc])),
    { kind: 'NaN', missing: ['Health'], step: 1 },
    /wrote NaN to Bar.fill of (entity \d)\.\nMissing: Health from \1\.\n/,
  ],
  'only reads what is missing': [
    ({ each, of }) => each([Bar], (orc) => (of(Bar).fill[orc] = of(Bow).range[orc])),
    { kind: 'NaN', missing: ['Bow'] },
    /were set to NaN/,
  ],
  'hurts a target with no health': [
    ({ each, of, targetOf }) => each([Target], (orc) => of(Health).points[targetOf(orc)]--),
    { kind: 'stray write', missing: ['Health'], step: 1 },
    /wrote to Health.points of (entity \d), which has no Health\.\nMissing: Health from \1\.\n/,
  ],
  'adds to a missing float': [
    ({ each, of }) => each([Bar], (orc) => of(Position).y[orc]++),
    { kind: 'stray write', missing: ['Position'] },
    /Position.y/,
  ],
  'adds to a missing bigint': [
    ({ each, of }) => each([Bar], (orc) => of(Sword).damage[orc]++),
    { kind: 'stray write', missing: ['Sword'] },
    /Sword.damage/,
  ],
  'needs one of two components, late on': [
    ({ world, each, time }) =>
      time.steps === 12 && each([Target], (orc) => has(world, orc, Sword) || has(world, orc, Bow) || fail('unarmed')),
    { kind: 'throw', missing: ['Bow', 'Sword'], step: 12, cause: { message: 'unarmed' } },
    /At step 12: System "mistake" threw "unarmed"\.\nMissing: Bow from (entity \d); Sword from \1\.\n/,
  ],
  'needs a component to be somewhere': [
    ({ world }) => soa.handleOf(world, queryOf(world, [Health]).ids()[0]),
    { kind: 'throw', missing: ['Health'] },
    /Health from .* and 3 more/,
  ],
  'trusts what is spawned in play': [
    ({ each, of }) => each([Arrow], (arrow) => of(Fletching).wear[arrow]++),
    { kind: 'stray write', missing: ['Fletching'], step: 5 },
    /Fletching.wear/,
  ],
  'is broken with nothing missing': [
    ({ each, of }) => each([Bar], (orc) => of(Stunned).left[orc]++),
    { kind: 'stray write', missing: [] },
    /Missing: nothing/,
  ],
}

test.each(Object.keys(MISTAKES))('a system that %s is caught, shrunk and replayed', async (name) => {
  const [mistake, expected, words] = MISTAKES[name]
  const error = await failureOf(gameWith(mistake))
  expect(error).toMatchObject({ system: 'mistake', ...expected })
  expect(error.message).toMatch(words)
  expect((await failureOf(gameWith(mistake), error.replay)).message).toBe(error.message)
})

test('what the game does with its input is blamed on no system, and the story shrinks to that command', async () => {
  const heal = ({ input, of, orcs }) => input === 'heal' && of(Health).points[orcs[2]]++
  const options = { commands: fc.constantFrom('wave', 'heal'), nameOf: (entity) => `orc ${entity}` }
  const error = await failureOf(gameWith(null, heal), options)
  expect(error).toMatchObject({ system: null, missing: ['Health'] })
  expect(error.message).toMatch(/Missing: Health from orc 3\.\n.*\n {2}1\. do "heal".*\nTo replay/)
})

test('a check that met nothing fails', async () => {
  const create = () => {
    const world = soa.createWorld({ capacity: 4 })
    spawn(world, Health)
    return { world, step() {} }
  }
  expect((await checkSubsets(create)).systems.step).toBeGreaterThan(0)
  expect(await failureOf(create, { keep: [Health] })).toMatchObject({
    kind: null,
    message: expect.stringMatching(/^No system ran/),
  })
  await expect(checkSubsets(() => ({ step() {} }))).rejects.toThrow('its world as a property')
})
