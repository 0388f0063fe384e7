import { createArena, FarfieldError } from '@farfield/base'
import { createBudget, createSingleLevel } from '@farfield/lod'
import { createAttentionAxis } from '@farfield/lod/attention'
import { createExpertise } from '@farfield/lod/expertise'
import { createTimeSinceSeenAxis } from '@farfield/lod/time-since-seen'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { between } from '../../../test/support/arbitraries.js'
import { fail, filledLevels, nearLadder, throughJson, watchPairs } from './support.js'

const room = () => ({ capacity: 4, arena: createArena({ bytes: 4096, kernels: 'scalar' }) })
const ladder = nearLadder([10, 20], { band: 0.4, dwell: 2, fade: 4 })
const IDS = [0, 1, 2, 3]

// The fixtures are what version 1 wrote. They must always load, so never edit one.
const levelsFormat = {
  create: () => filledLevels(ladder, 4),
  act(levels, now, id, share) {
    if (share > 0.9) levels.pin(id)
    if (share < 0.2) levels.delete(id)
    if (share < 0.2) levels.add(id)
    levels.choose(
      IDS.map((other) => (share * 100 * (other + 1)) % 30),
      now,
    )
  },
  read: (levels, now) => [
    levels.members.map((ids, level) => [...ids.subarray(0, levels.counts[level])]),
    IDS.map((id) => [levels.previousOf(id), levels.fadeOf(id, now)]),
  ],
  fixture: `{"format":"levels","version":1,"buckets":[[2,0],[3],[1]],"wishes":[0,0,0,2],"changedAt":[9,null,8,null],
    "fadeStarts":[9,null,8,null],"previous":[1,0,2,2],"pins":[[2,3]]}`,
  atTen: JSON.parse('[[[2,0],[3],[1]], [[0,1],[2,1],[1,0.25],[2,0.5]]]'),
}

const FORMATS = {
  levels: levelsFormat,
  'levels under a budget': {
    ...levelsFormat,
    create: () => filledLevels(ladder, 4, { budget: createBudget({ counts: [1, 2] }) }),
  },
  'single level': {
    create: () => createSingleLevel(ladder),
    act: (single, now, _, share) => single.choose(share * 30, now),
    read: (single, now) => [single.level, single.previous, single.fadeAt(now)],
    fixture: '{"format":"single level","version":1,"level":0,"previous":1,"changedAt":9,"fadeStart":9}',
    atTen: [0, 1, 0.25],
  },
  attention: {
    create: () => createAttentionAxis(room()),
    act: (axis, now, id, share) => axis.raise(id, 'hit', now, share),
    read: (axis, now) => [...axis.measure(now)],
    fixture: '{"format":"attention","version":1,"origin":0,"halfLife":5,"things":[[1,2],[3,0.5]]}',
    atTen: [0, 0.5, 0, 0.125],
  },
  'time since seen': {
    create: () => createTimeSinceSeenAxis(room()),
    act: (axis, now, id, share) =>
      share < 0.6 ? axis.see([id], 1, now) : axis.touch(id, now, share > 0.9 ? 1 / 0 : 2),
    read: (axis, now) => [...axis.measure(now)],
    fixture: '{"format":"time since seen","version":1,"things":[[0,4,0],[1,4,2],[2,4,null]]}',
    atTen: [6, 4, 0, Infinity],
  },
  expertise: {
    create: () => createExpertise({ form: { sum: 'win', halfLife: 5 }, rust: { since: 'loss' } }),
    act: (expertise, now, id, share) => expertise.record(id ? 'win' : 'loss', now, share),
    read: (expertise, now) => ({ ...expertise.measure(now) }),
    fixture: '{"format":"expertise","version":1,"axes":{"form":[3,5],"rust":[0,null]}}',
    atTen: { form: 1.5, rust: Infinity },
  },
}

/** Every way to replace one part of `value` with `junk`, and the path to that part. */
function* damagesOf(value, junk, path = '') {
  yield [path || 'the whole', junk, value]
  for (const key of typeof value === 'object' && value ? Object.keys(value) : []) {
    const inner = Array.isArray(value) ? `${path}[${key}]` : path ? `${path}.${key}` : key
    for (const [place, part, was] of damagesOf(value[key], junk, inner)) {
      yield [place, Object.assign(structuredClone(value), { [key]: part }), was]
    }
  }
}

describe.each(Object.entries(FORMATS))('%s', (_, { create, act, read, fixture, atTen }) => {
  test('a loaded one goes on identically, whatever it held before', () => {
    const steps = fc.array(fc.tuple(fc.nat(3), between(0, 1)), { maxLength: 12, size: 'max' })
    fc.assert(
      fc.property(steps, steps, steps, fc.constantFrom(0, 1275), (before, other, after, start) => {
        const [original, copy] = [create(), create()]
        for (const [i, step] of before.entries()) act(original, start + i * 0.7, ...step)
        for (const [i, step] of other.entries()) act(copy, i, ...step)
        copy.load(throughJson(original))
        for (const [i, step] of after.entries()) {
          const now = start + (before.length + i) * 0.7
          for (const each of [original, copy]) act(each, now, ...step)
          expect(read(copy, now)).toEqual(read(original, now))
        }
        expect(copy.save()).toEqual(original.save())
      }),
      { numRuns: 40 },
    )
  })

  test('version 1 loads', () => {
    const loaded = create()
    loaded.load(JSON.parse(fixture))
    expect(read(loaded, 10)).toEqual(atTen)
  })

  test('damage anywhere is refused, names the place and changes nothing', () => {
    const target = create()
    act(target, 1, 1, 0.95)
    const before = target.save()
    for (const junk of ['junk', true, NaN, undefined, []]) {
      for (const [place, damaged, was] of damagesOf(JSON.parse(fixture), junk)) {
        if (Array.isArray(junk) && Array.isArray(was)) continue
        expect(() => target.load(damaged), place).toThrow(`, ${place} must be`)
        expect(target.save()).toEqual(before)
      }
    }
    expect(() => target.load({ ...JSON.parse(fixture), version: 2 })).toThrow(FarfieldError)
  })
})

test.each([
  [{ buckets: [[2, 0], [3], [2]] }, 'buckets[2][0] must be in only one bucket'],
  [{ buckets: [[2, 0], [3], [4]] }, 'buckets[2][0] must be a whole number from 0 to 3'],
  [{ buckets: [[2, 0], [3]] }, 'buckets must be a list of 3'],
  [{ wishes: [0] }, 'wishes must be a list of 4'],
  [{ pins: [[2, 0]] }, 'pins[0][1] must be'],
])('levels with %j are refused', (damage, message) => {
  expect(() => levelsFormat.create().load({ ...JSON.parse(levelsFormat.fixture), ...damage })).toThrow(message)
})

test('loading levels pairs its events, and completes even if a listener throws', () => {
  const levels = levelsFormat.create()
  levels.onExit(fail)
  const check = watchPairs(levels)
  expect(() => levels.load(JSON.parse(levelsFormat.fixture))).toThrow('listener failed')
  expect(levelsFormat.read(levels, 10)).toEqual(levelsFormat.atTen)
  check()
})

test.each(['levels', 'levels under a budget'])('a thing that a listener deletes while %s load stays gone', (name) => {
  const levels = FORMATS[name].create()
  const stop = levels.onEnter((id) => id === 2 && levels.delete(2))
  levels.load(JSON.parse(levelsFormat.fixture))
  stop()
  levels.choose([1, 1, NaN, 1], 10)
  expect([levels.level[2], levels.save().pins]).toEqual([255, []])
})

test('saves outlive a change of dwell, fade, half-life or rules', () => {
  const plain = filledLevels(nearLadder([10, 20]), 4)
  plain.load(JSON.parse(levelsFormat.fixture))
  const timed = levelsFormat.create()
  timed.load(throughJson(plain))
  expect([...timed.level, timed.fadeOf(3, 0)]).toEqual([0, 2, 0, 1, 1])

  const attention = createAttentionAxis({ ...room(), halfLife: 1 })
  attention.load(JSON.parse(FORMATS.attention.fixture))
  expect([...attention.measure(6)]).toEqual([0, 0.5, 0, 0.125])

  const expertise = createExpertise({ form: { sum: 'win' }, laps: { sum: 'lap' } })
  expertise.record('lap', 0)
  expertise.load(JSON.parse(FORMATS.expertise.fixture))
  expect(expertise.measure(10)).toEqual({ form: 3, laps: 0 })
})
