// Compiled by types.test.js. Each marked line must be an error, and no other.
import { defineLeaf } from '@farfield/collective'
import { exact } from '@farfield/memento'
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
// @ts-expect-error: mood has no fidelity
defineLeaf({ name: 'orc', radius: 1, kept: Orc, memento: { rage: exact(0, 9) } })
