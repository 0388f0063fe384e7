// The ledger explains what is in memory, so what goes into a page or comes out of one is an entry too.
import { hasSlot, kindOf } from '../address/root'
import { GROUP, LEAF } from '../address/spans'
import type { Core } from '../core'
import type { Born, GroupNode } from '../membership/things'
import type { Layout, Values } from '../record/layout'
import { DEAD, ELSEWHERE, isAway, PRESENT } from '../record/record'
import type { Entry } from '../stored/transcode'

export function enterSurplus(
  { ledger, records, generation, groups }: Core,
  [origin, record]: Entry,
  direction: 'in' | 'out',
): void {
  const layout = records.layoutOf(kindOf(origin))
  function enter(own: Layout, generated: Values | null, values: Values | null): void {
    ledger.enter('stored', own, direction === 'in' ? generated : values, direction === 'in' ? values : generated)
  }
  if (origin.part === GROUP) {
    const { generated, root, first, size } = groups.at(origin) as GroupNode
    const leaves = records.layoutOf(root.leaf)
    enter(layout, generated, layout.valuesOf(generated, record.changes))
    for (let index = first; record.fate === DEAD && leaves.conserved.length > 0 && index < first + size; index++)
      enter(leaves, (generation.bornAt({ root, index, epoch: 0, part: LEAF }) as Born).values, null)
  } else if (layout.conserved.length > 0 && record.fate !== ELSEWHERE && (hasSlot(origin) || isAway(record))) {
    const generated = generation.bornAt(origin)?.values ?? layout.initial
    enter(
      layout,
      hasSlot(origin) ? generated : null,
      record.fate === PRESENT ? layout.valuesOf(generated, record.changes) : null,
    )
  }
}
