import {
  addPlugin,
  addSystem,
  afterEachSystem,
  createScheduler,
  removePlugin,
  removeSystem,
  step,
} from '@farfield/scheduler'
import fc from 'fast-check'
import { expect, test } from 'vitest'

function setUp(options) {
  const scheduler = createScheduler(options)
  const log = []
  const add = (name, more) => addSystem(scheduler, () => log.push(name), { name, ...more })
  const run = (steps = 1) => {
    step(scheduler, steps / 50)
    return log.splice(0).join(' ')
  }
  return { scheduler, log, add, run }
}

test('phases run in order, added ones too, and those beside render once per frame', () => {
  const { scheduler, add, run } = setUp({ phases: { physics: { after: 'simulate' }, hud: { after: 'render' } } })
  for (const phase of [...scheduler.phases].reverse()) add(phase, { phase })
  const fixed = 'input perceive plan transition simulate physics effects'
  expect(run(2)).toBe(`${fixed} ${fixed} render hud`)
})

test('any acyclic set of before and after holds, whatever order the systems come in', () => {
  const names = [...'abcdefgh']
  const pair = fc.tuple(fc.subarray(names, { minLength: 2, maxLength: 2 }), fc.boolean())
  fc.assert(
    fc.property(fc.shuffledSubarray(names, { minLength: 8 }), fc.array(pair), (shuffled, pairs) => {
      const { add, run } = setUp()
      for (const name of shuffled) {
        add(name, {
          before: pairs.filter(([[first], side]) => side && first === name).map(([[, second]]) => second),
          after: pairs.filter(([[, second], side]) => !side && second === name).map(([[first]]) => first),
        })
      }
      const order = run().split(' ')
      expect([...order].sort()).toEqual(names)
      for (const [[first, second]] of pairs) expect(order.indexOf(first)).toBeLessThan(order.indexOf(second))
    }),
  )
})

test('a cycle is named and refused, and the rest still runs', () => {
  const { add, run } = setUp()
  add('aim')
  add('move', { after: 'aim' })
  expect(() => add('shoot', { after: 'move', before: 'aim' })).toThrow('aim → move → shoot → aim')
  expect(run()).toBe('aim move')
})

test('an unknown system is named before anything runs', () => {
  const { scheduler, add, run } = setUp()
  add('move', { after: 'aim' })
  expect(run).toThrow('"move" runs after "aim", but there is no such system')
  expect(scheduler.time.steps).toBe(0)
  add('aim')
  expect(run()).toBe('aim move')
})

test('other mistakes are named', () => {
  const { scheduler, add } = setUp()
  add('draw', { phase: 'render' })
  expect(() => add('read', { phase: 'input', after: 'draw' })).toThrow('phase "render" comes after "input"')
  expect(() => add('draw')).toThrow('already a system named "draw"')
  expect(() => add('x', { phase: 'simulat' })).toThrow('"simulat", which is not one of input')
  expect(() => addSystem(scheduler, () => {})).toThrow('needs a name')
  expect(() => createScheduler({ phases: { a: { after: 'b' } } })).toThrow('beside "b"')
})

test('run conditions and removal in mid-step are obeyed', () => {
  const { scheduler, add, run } = setUp()
  add('even', { when: (time) => time.steps % 2 === 0 })
  addSystem(scheduler, (time) => time.steps === 3 && removeSystem(scheduler, last), { name: 'remover' })
  const last = add('last')
  expect(run(4)).toBe('last even last even')
})

test('a plugin leaves with everything that it added, nested plugins too', () => {
  const { scheduler, log, add, run } = setUp()
  const plugin = {
    name: 'outer',
    install() {
      add('a')
      addPlugin(scheduler, { name: 'inner', install: () => afterEachSystem(scheduler, () => log.push('|')) })
    },
    uninstall: () => log.push('bye'),
  }
  addPlugin(scheduler, plugin)
  add('mine')
  expect(() => addPlugin(scheduler, plugin)).toThrow('already a plugin named "outer"')
  expect(run()).toBe('a | mine |')
  removePlugin(scheduler, plugin)
  expect(run()).toBe('bye mine')
  addPlugin(scheduler, plugin)
  expect(run()).toBe('mine | a |')
})

test('a plugin that fails to install leaves nothing', () => {
  const { scheduler, add } = setUp()
  expect(() => addPlugin(scheduler, { name: 'twice', install: () => [add('a'), add('a')] })).toThrow('named "a"')
  expect(scheduler.systems).toEqual([])
})
