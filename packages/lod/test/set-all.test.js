import { createArena } from '@farfield/base'
import { createLevels, defineLadder } from '@farfield/lod'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'

describe.each(['simd', 'scalar'])('%s', (kernels) => {
  const create = (dwell = 0) =>
    createLevels({
      ladder: defineLadder({ finer: 'below', thresholds: [10, 20, 30], dwell }),
      capacity: 40,
      arena: createArena({ bytes: 8192, kernels }),
    })

  test('a batch does what setting each in turn does, with repeated and absent ids too', () => {
    const batches = fc.array(fc.array(fc.tuple(fc.nat(39), fc.nat(3)), { maxLength: 40, size: 'max' }))
    const values = Array.from({ length: 40 }, (_, id) => id)
    fc.assert(
      fc.property(fc.constantFrom('plain', 'plain', 'dwell', 'listener', 'pin'), batches, (kind, batches) => {
        const [each, all] = [false, true].map((isBatched) => {
          const levels = create(kind === 'dwell' ? 2 : 0)
          const record = []
          levels.add(0)
          if (kind === 'listener') levels.onEnter((id, level) => record.push([id, level]))
          if (kind === 'pin') levels.pin(0)
          batches.forEach((batch, now) => {
            const [ids, targets] = [0, 1].map((part) => batch.map((pair) => pair[part]))
            if (isBatched)
              levels.setAll(now % 2 ? ids : Uint32Array.from(ids), Uint8Array.from(targets), batch.length, now)
            else for (const [id, level] of batch) levels.set(id, level, now)
            record.push(levels.save(), levels.choose(values, now), [...levels.level])
          })
          return record
        })
        expect(all).toEqual(each)
      }),
      { numRuns: 50 },
    )
  })

  test('the ids may be a bucket, and a listener may ask for a batch in the middle of one', () => {
    const levels = create()
    levels.resize(5)
    levels.onEnter((id, level) => id === 0 && level === 1 && levels.setAll([4, 0], [0, 2], 2))
    levels.setAll(levels.members[3], [1, 1, 1, 1, 1], 5)
    expect([...levels.level.subarray(0, 5)]).toEqual([2, 1, 1, 1, 0])
  })

  test('a batch with a wrong id, level or count changes nothing', () => {
    const levels = create()
    expect(() => levels.setAll([1, 40], [0, 0], 2)).toThrow('from 0 to 39, but is 40')
    expect(() => levels.setAll([1, 2], [0, 256], 2)).toThrow('from 0 to 3, but is 256')
    expect(() => levels.setAll([1, 2], [0], 2)).toThrow('from 0 to 1, but is 2')
    expect(() => levels.setAll(Int32Array.of(1, -1), Uint8Array.of(0, 0), 2)).toThrow('but is -1')
    expect(() => levels.setAll(Int32Array.of(1, 40), Uint8Array.of(0, 0), 2)).toThrow('but is 40')
    expect(() => levels.setAll(Int32Array.of(1, 2), Uint8Array.of(0, 4), 2)).toThrow('but is 4')
    expect([...levels.counts]).toEqual([0, 0, 0, 0])
    levels.setAll(Int32Array.of(1, 99), Uint8Array.of(0, 9), 1)
    expect([levels.choose([0, 15]), ...levels.counts]).toEqual([1, 0, 1, 0, 0])
  })
})
