import { hashBytes } from '@farfield/base'
import * as memento from '@farfield/memento'
import { expect, test } from 'vitest'
import { addModule } from '../../../test/support/bundle.js'
import { openPage } from '../../../test/support/chromium.js'

/** Every kind of draw, and of batch, for `count` houses. It also runs in the page, so it uses nothing from outside. */
function drawAll({ createDrawBatch, drawFrom, seedOf, uniform }, count) {
  const x = Float64Array.from({ length: count }, (_, i) => 223.25 + i / 4)
  const seeds = Array.from(x, (at) => seedOf('house', at, -100))
  const all = { seedOf: seeds, uniform: seeds.map((seed) => uniform(seed, 3)) }
  const calls = [
    ['between', 6, 12],
    ['integer', -5, 2863311531],
    ['integer', 0, Number.MAX_SAFE_INTEGER],
    ['integer', 1, 2863311531],
    ['normal', 170, 8],
    ['chance', 0.3],
    ['successes', 20.5, 0.3],
    ['pick', [1, 2, 3, 4, 5]],
    ['shuffle', [1, 2, 3, 4, 5]],
    ['inDisc', 30],
    ['inSphere', 30],
    ['onSphere', 30],
    ['inBox', 2, 4, 8],
  ]
  const batch = createDrawBatch({ capacity: count })
  const [column, out] = [new Uint32Array(count), new Float64Array(count)]
  batch.seedsFrom(['house'], -2, count, column)
  all['batch.seedsFrom'] = [...column]
  batch.seedsAt(['house'], [x, new Int32Array(count).fill(-100)], count, column)
  for (const [method, ...args] of calls) {
    all[`${method}(${args})`] = seeds.map((seed) => drawFrom(seed)('key')[method](...args))
    if (!batch[method]) continue
    batch[method](column, 'key', ...args, count, out)
    all[`batch.${method}(${args})`] = [...out]
  }
  return JSON.stringify(all)
}

// Saves depend on these. A failure here is a change of format: mend the code, and leave the values alone.
test('every kind of draw keeps its golden values', () => {
  const lines = Object.entries(JSON.parse(drawAll(memento, 2000))).map(([name, values]) => {
    const digest = hashBytes(new TextEncoder().encode(JSON.stringify(values)))
    return `${name}: ${digest}, from ${JSON.stringify(values[0])}`
  })
  expect(lines).toEqual([
    'seedOf: 1311659928, from 4024197371',
    'uniform: 3260165530, from 0.9408872972708195',
    'batch.seedsFrom: 2556350205, from 2323994407',
    'between(6,12): 387396235, from 10.042667097877711',
    'batch.between(6,12): 387396235, from 10.042667097877711',
    'integer(-5,2863311531): 1183451471, from 2553534865',
    'batch.integer(-5,2863311531): 1183451471, from 2553534865',
    'integer(0,9007199254740991): 2971417016, from 6068851347065272',
    'batch.integer(0,9007199254740991): 2971417016, from 6068851347065272',
    'integer(1,2863311531): 803222414, from 2553534866',
    'batch.integer(1,2863311531): 803222414, from 2553534866',
    'normal(170,8): 3277124957, from 173.6029530370182',
    'batch.normal(170,8): 3277124957, from 173.6029530370182',
    'chance(0.3): 1322915844, from false',
    'successes(20.5,0.3): 989705071, from 4',
    'pick(1,2,3,4,5): 1379074198, from 4',
    'shuffle(1,2,3,4,5): 606270963, from [1,4,5,2,3]',
    'inDisc(30): 506196023, from {"x":10.42667097877711,"y":0,"z":23.508704965934157}',
    'inSphere(30): 136188640, from {"x":10.42667097877711,"y":23.508704965934157,"z":-6.590083558112383}',
    'onSphere(30): 3207648032, from {"x":10.737734834274631,"y":-14.091645125000674,"z":24.21005138986388}',
    'inBox(2,4,8): 3561260013, from {"x":0.34755569929257035,"y":1.5672469977289438,"z":-0.8786778077483177}',
  ])
})

test('Chromium and Node draw the same values', async (context) => {
  const { page, errors } = await openPage(context)
  await addModule(page, 'memento', 'packages/memento/src/index.ts')
  expect(JSON.parse(await page.evaluate(`(${drawAll})(memento, 2000)`))).toEqual(JSON.parse(drawAll(memento, 2000)))
  expect(errors).toEqual([])
})
