import { checkInteger, FarfieldError } from '@farfield/base'
import type { Fidelity } from '@farfield/memento'
import type { Core } from '../core'
import type { Kept } from '../definitions/kept'
import type { Motion } from '../definitions/pose'
import type { Reference } from '../definitions/reference'
import { findLiving, motionOf } from '../queries/inspect'
import { isSame } from '../record/cell'
import { prepareBirth } from './births'
import { prepareChange } from './effects'
import { remove } from './fates'
import { split } from './moves'

function openStack(core: Core, reference: Reference) {
  motionOf(core, findLiving(core, reference))
  const member = findLiving(core, reference)
  const { stack, name } = member.kind
  if (!stack) throw new FarfieldError(`A ${name} is not a stack. Name its count in the stack option of defineLeaf.`)
  const cell = member.layout.cellAt(stack)
  const values = core.columns.read(member)

  /** Checks a new count, and returns the functions that write it and tell of it. */
  function recount(next: number) {
    const { check, tell } = prepareChange(core, member, (kept) => {
      const owner = cell.path.length > 1 ? (kept[cell.path[0]] as Kept) : kept
      owner[cell.field] = next
    })
    return { write: check(), tell }
  }
  return { member, cell, values, count: member.layout.amountIn(values, cell), recount }
}

export function take(core: Core, reference: Reference, amount: number, motion?: Motion): Reference {
  const { member, cell, values, count, recount } = openStack(core, reference)
  if (checkInteger(`The number to take from a stack of ${count}`, amount, 1, count) === count) {
    split(core, member, motion)
    return reference
  }
  const rest = recount(count - amount)
  const create = prepareBirth(core, member.kind, motion ?? motionOf(core, member), () =>
    values.with(cell.index, cell.check(amount)),
  )
  rest.write()
  const taken = create()
  rest.tell()
  return taken
}

export function merge(core: Core, from: Reference, into: Reference): number {
  findLiving(core, into)
  const source = openStack(core, from)
  const target = openStack(core, into)
  const { cell, member } = target
  if (from === into || source.member.kind !== member.kind) return 0
  // Values count as alike if they would be stored alike.
  const isAlike = member.layout.cells.every((each) => {
    const [a, b] = [source, target].map(({ values }) => values[each.index] ?? each.initial)
    return (
      each === cell ||
      isSame(a, b) ||
      (each.grid !== undefined && each.settle(a, undefined) === each.settle(b, undefined))
    )
  })
  const most = (cell.fidelity as Fidelity | undefined)?.max ?? cell.range?.[1] ?? Number.MAX_SAFE_INTEGER
  const moved = isAlike ? Math.min(source.count, most - target.count) : 0
  if (moved <= 0) return 0
  const changes = [
    target.recount(target.count + moved),
    ...(moved < source.count ? [source.recount(source.count - moved)] : []),
  ]
  for (const { write } of changes) write()
  if (moved === source.count) remove(core, source.member, 'retired')
  for (const { tell } of changes) tell()
  return moved
}
