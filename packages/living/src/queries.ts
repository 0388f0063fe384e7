import type { Reference } from '@farfield/collective'
import type { Core } from './core'
import type { Doings, OngoingEncounter, Roll } from './living'
import type { Contact } from './motion/contacts'
import { positionOf } from './motion/parties'
import { stopsFrom } from './motion/routes'
import { nest } from './rules/values'
import { OWN } from './sheets/rosters'
import type { Row, Sheet } from './sheets/sheet'

export const viewsOf = ({ contacts }: Core, all: readonly Contact[]): OngoingEncounter[] =>
  all
    .filter(({ isEngaged }) => isEngaged)
    .map(({ rule, a, b, since, state }) => ({
      name: contacts.rules[rule].name,
      a,
      b,
      since,
      state: structuredClone(state),
    }))

export function doingsOf(core: Core, { sheet, row }: Row, time: number): Doings {
  const group = sheet.referenceAt(row)
  return {
    kind: sheet.kind,
    position: positionOf(sheet, row, time),
    route: sheet.tracks.endOf(row) === Number.POSITIVE_INFINITY ? [] : stopsFrom(sheet.tracks.stopsOf(row)),
    encounters: viewsOf(core, core.contacts.listOf([group])),
    notes: core.history.latest.filter((note) => note.group === group || note.other === group),
  }
}

export const rollOf = (sheet: Sheet): Roll => ({
  rows: sheet.rows,
  kept: nest(sheet.form.fields, (index) => ({ enumerable: true, value: sheet.columns[index] })),
  living: sheet.rosters.living,
  referenceAt: (row) => (sheet.has(row) ? sheet.referenceAt(row) : -1),
  locate: (row, time, out) => sheet.tracks.locate(row, time, out),
})

export function findBorn({ population, standIns, sheets, tending }: Core, birth: Reference): Reference | null {
  const isLiving = (leaf: Reference): boolean => !/dead|retired|stored/.test(population.explain(leaf).status)
  if (isLiving(birth) && standIns.birthOf(birth) === birth) return birth
  for (const [leaf, born] of standIns.births) if (born === birth) return isLiving(leaf) ? leaf : null
  for (const sheet of sheets.all) {
    for (let row = 0; row < sheet.rows; row++) {
      const run = sheet.rosters
        .runsOf(row)
        .find(([, count, first]) => first > OWN && birth >= first && birth < first + count)
      if (run) return tending.leafAt(sheet.referenceAt(row), run[0] + birth - run[2])
    }
  }
  return null
}
