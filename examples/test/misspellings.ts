// Compiled by types.test.js. Each marked line must be an error, and no other.
import { defineCollective, defineEffect, defineLeaf, type Population } from '@farfield/collective'
import { anyOf, createLevels, createSingleLevel, defineLadder, nextLevel } from '@farfield/lod'
import { createAttentionAxis } from '@farfield/lod/attention'
import { createExpertise } from '@farfield/lod/expertise'
import { lodPlugin } from '@farfield/lod/plugin'
import { exact, listOf } from '@farfield/memento'
import { addSystem, createScheduler } from '@farfield/scheduler'
import { columnsOf, createWorld, defineComponent, field, Position, queryOf } from '@farfield/soa'

const Orc = defineComponent('Orc', { rage: field.u8(), mood: field.enum(['calm', 'angry']) })
const world = createWorld()
const scheduler = createScheduler({ phases: { physics: { after: 'simulate' } } })

columnsOf(world, Orc).rage satisfies Uint8Array
queryOf(world, [Orc, Position]).columns[1].x satisfies Float64Array
addSystem(scheduler, () => {}, { phase: 'physics' })

// @ts-expect-error: no such field
columnsOf(world, Orc).rgae
// @ts-expect-error: no such field
Orc.with({ rgae: 1 })
// @ts-expect-error: no such option
Orc.with({ mood: 'sad' })
// @ts-expect-error: no such phase
addSystem(scheduler, () => {}, { phase: 'phisics' })

const orc = { name: 'orc', radius: 1, kept: Orc, memento: { rage: exact(0, 9), mood: exact(0, 1) } }
const Grunt = defineLeaf({ ...orc, lists: { loot: listOf(exact(0, 9), 4) }, conserve: ['rage'], stack: 'rage' })
const horde = {} as Population
const here = { position: { x: 0, y: 0, z: 0 } }

defineEffect(Grunt, 'rob', (grunt, amount) => void grunt.loot.push(grunt.rage + amount))
defineLeaf({ ...orc, parts: { kind: Grunt, count: 2, generate: (_, slot) => ({ loot: [slot] }) } })
horde.inspect(horde.create(Grunt, here, { rage: 1 }), Grunt)?.kept.loot satisfies number[] | undefined

// @ts-expect-error: no such kept field
defineLeaf({ ...orc, memento: { rage: exact(0, 9), mood: exact(0, 1), rgae: exact(0, 9) } })
// @ts-expect-error: no such field to conserve
defineLeaf({ ...orc, conserve: ['rgae'] })
// @ts-expect-error: no such field to stack
defineLeaf({ ...orc, stack: 'rgae' })
// @ts-expect-error: no such list
defineEffect(Grunt, 'rob', (grunt) => void grunt.lot.pop())
// @ts-expect-error: a grunt has no health
defineEffect(Grunt, 'wound', (grunt) => void grunt.health--)
// @ts-expect-error: no such kept field
horde.create(Grunt, here, { rgae: 1 })
// @ts-expect-error: no such kept field
horde.inspect(0, Grunt)?.kept.rgae
// @ts-expect-error: the parts have no such list
defineLeaf({ ...orc, parts: { kind: Grunt, count: 2, generate: (_, slot) => ({ lot: [slot] }) } })

const near = defineLadder({ axis: 'distance', finer: 'below', thresholds: [100] })
const ladder = anyOf(near, defineLadder({ axis: { attention: { weight: 1 } }, finer: 'above', thresholds: [0.5] }))
const levels = createLevels({ ladder, capacity: 1 })
const attention = createAttentionAxis({ capacity: 1 })
const expertise = createExpertise({ wins: { sum: 'win' }, rust: { since: 'play' } })

levels.choose({ distance: [1], attention: attention.measure(0) })
levels.explain(0).values.attention satisfies number
lodPlugin(world, { views: [], ladder, axes: { attention } })
expertise.record('play', 0)
createSingleLevel(defineLadder({ axis: 'wins', finer: 'above', thresholds: [3] })).choose(expertise.measure(0))

// @ts-expect-error: no such axis
levels.choose({ distance: [1], atention: [1] })
// @ts-expect-error: an axis is missing
levels.choose({ distance: [1] })
// @ts-expect-error: no such axis
levels.explain(0).values.distanse
// @ts-expect-error: no such axis
nextLevel(near, { distanse: 1 })
// @ts-expect-error: no such axis
lodPlugin(world, { views: [], ladder, axes: { atention: attention } })
// @ts-expect-error: expertise has no such axis
createSingleLevel(defineLadder({ axis: 'wnis', finer: 'above', thresholds: [3] })).choose(expertise.measure(0))
// @ts-expect-error: no such event
expertise.record('wni', 0)
// @ts-expect-error: no such stimulus
attention.raise(0, 'hti', 0)

const Purse = defineComponent('Purse', { coins: field.u32(), owner: field.string() })
const Sick = defineComponent('Sick', {})
const Trader = defineLeaf({
  name: 'trader',
  radius: 1,
  kept: [Orc, Purse],
  optional: [Sick],
  conserve: ['Purse.coins'],
})
const pay = defineEffect(Trader, 'pay', ({ Purse }, { coins }: { coins: number }) => void (Purse.coins + coins))
const trader = horde.inspect(0, Trader)
if (trader) {
  trader.kept.Purse.owner satisfies string
  horde.send(trader.reference, pay, { coins: 1 })
  horde.place(trader.entity)
  // @ts-expect-error: an entity is no reference
  horde.send(trader.entity, pay, { coins: 1 })
  // @ts-expect-error: an entity is no reference
  horde.pin(trader.entity)
  // @ts-expect-error: a reference is no entity
  horde.place(trader.reference)
  // @ts-expect-error: no such field
  trader.kept.Purse.cions
  // @ts-expect-error: it may not have an optional component
  trader.kept.Sick satisfies object
  // @ts-expect-error: the data has no such field
  horde.send(trader.reference, pay, { cions: 1 })
  // @ts-expect-error: the effect needs its data
  horde.send(trader.reference, pay)
}
// @ts-expect-error: no such field to conserve
defineLeaf({ name: 'trader', radius: 1, kept: [Orc, Purse], conserve: ['Purse.cions'] })
// @ts-expect-error: no such field to give a fidelity
defineLeaf({ name: 'trader', radius: 1, kept: [Orc, Purse], memento: { Purse: { cions: exact(0, 9) } } })
// @ts-expect-error: no such component
defineEffect(Trader, 'rob', (kept) => void kept.Prse.coins--)
// @ts-expect-error: no such field to be born with
defineCollective({ name: 'guild', member: Trader, count: 2, generate: () => ({ kept: { Purse: { cions: 1 } } }) })
// @ts-expect-error: no such field of the collective's own
defineCollective({ name: 'guild', member: Trader, count: 2, kept: Purse, state: () => ({ cions: 1 }) })
