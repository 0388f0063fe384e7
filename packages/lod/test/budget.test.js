import { allot } from '@farfield/lod'
import fc from 'fast-check'
import { expect, test } from 'vitest'

const claims = fc.array(
  fc
    .record({
      significance: fc.nat(20),
      wanted: fc.nat(9),
      held: fc.nat(9),
      dwelling: fc.nat(9),
      pinned: fc.constantFrom(0, 0, 0, 3),
    })
    .map((claim) => ({
      ...claim,
      dwelling: claim.dwelling % 2 ? 0 : Math.min(claim.dwelling, claim.held),
      granted: -1,
    })),
  { maxLength: 20, size: 'max' },
)
const sum = (list, key) => list.reduce((total, claim) => total + claim[key], 0)

/** Ranks every single unit, and takes the best. */
function allotByUnit({ limit, capacity, margin }, list) {
  const units = list.flatMap(({ significance, wanted, held, dwelling, pinned }, owner) =>
    Array.from({ length: Math.max(wanted, dwelling, pinned) }, (_, unit) => {
      const tier = unit < pinned ? 0 : unit < dwelling ? 1 : 2
      const isIncumbent = tier === 2 && unit < held
      return { owner, tier, isIncumbent, rank: significance * (isIncumbent ? 1 + margin : 1) }
    }),
  )
  units.sort((a, b) => a.tier - b.tier || b.rank - a.rank || b.isIncumbent - a.isIncumbent)
  const served = units.slice(0, Math.min(capacity, Math.max(limit, sum(list, 'pinned'))))
  return list.map((_, owner) => served.filter((unit) => unit.owner === owner).length)
}

test('grants equal a sort of every unit by the precedence', () => {
  fc.assert(
    fc.property(claims, fc.nat(80), fc.nat(120), (list, limit, capacity) => {
      const budget = { limit, capacity, margin: 0.25 }
      allot(budget, list)
      expect(list.map(({ granted }) => granted)).toEqual(allotByUnit(budget, list))
    }),
    { numRuns: 500 },
  )
})

test('law 7: grants stay within the budget or the pins, settle, and deny nothing that outranks by the margin', () => {
  let denials = 0
  fc.assert(
    fc.property(claims, fc.nat(60), (list, limit) => {
      const budget = { limit, margin: 0.25 }
      const settle = () => {
        const denied = allot(budget, list)
        expect(sum(list, 'granted')).toBeLessThanOrEqual(Math.max(limit, sum(list, 'pinned')))
        for (const claim of list) Object.assign(claim, { held: claim.granted, dwelling: 0 })
        return [denied, ...list.map(({ granted }) => granted)]
      }
      settle()
      const settled = settle()
      expect(settle()).toEqual(settled)
      denials += settled[0]
      for (const denied of list.filter(({ granted, wanted }) => granted < wanted)) {
        for (const incumbent of list.filter(({ granted, pinned }) => granted > pinned)) {
          expect(denied.significance).toBeLessThanOrEqual(incumbent.significance * 1.25)
        }
      }
    }),
    { numRuns: 300 },
  )
  expect(denials).toBeGreaterThan(1000)
})

test('NaN is refused before anything is granted', () => {
  const list = [1, NaN].map((significance) => ({
    significance,
    wanted: 1,
    held: 0,
    dwelling: 0,
    pinned: 0,
    granted: 7,
  }))
  expect(() => allot({ limit: 1, margin: 0 }, list)).toThrow('Claim 1 has a significance of NaN')
  expect(() => allot({ limit: NaN, margin: 0 }, [])).toThrow('are NaN')
  expect(list[0].granted).toBe(7)
})

test.each(['wanted', 'held', 'dwelling', 'pinned'])('a claim whose %s is NaN is refused', (key) => {
  const claim = { significance: 1, wanted: 1, held: 0, dwelling: 0, pinned: 0, granted: 0, [key]: NaN }
  expect(() => allot({ limit: 1, margin: 0 }, [claim])).toThrow(`${key} NaN`)
})
