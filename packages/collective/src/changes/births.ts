// Leaves that no collective generates.
import { FarfieldError } from '@farfield/base'
import { has, Position } from '@farfield/soa'
import { LEAF } from '../address/spans'
import type { Core } from '../core'
import type { Kept } from '../definitions/kept'
import type { Leaf } from '../definitions/leaf'
import type { Motion } from '../definitions/pose'
import type { Reference } from '../definitions/reference'
import type { Member } from '../membership/things'
import { DRIVEN, lineFrom } from '../motion/course'
import { Deviation } from '../motion/placement'
import type { Value } from '../record/bytes'
import type { Layout, Values } from '../record/layout'
import { createRecord, NOBODY } from '../record/record'
import { keepGoing } from './coasting'

/** Checks kept values, and returns them by cell. With `isWhole`, a component that they lack is gone. */
export function readKept(layout: Layout, kept: Kept, base: Values, isWhole: boolean): Value[] {
  const values = layout.fromKept(kept, base, isWhole)
  for (let i = 0; i < values.length; i++) if (values[i] !== base[i]) layout.checkLinks(layout.cells[i], values[i])
  return values
}

/** The next leaf of a kind, which doesn't exist until it is `born`. */
function conceive({ roots, members, generation }: Core, kind: Leaf, course: readonly number[]): Member {
  const root = roots.createdRootOf(kind)
  const origin = { root, index: roots.nextNumber(root.size), epoch: 0, part: LEAF }
  const record = { ...createRecord(), parent: NOBODY, course }
  return members.build(roots.referenceAt(origin), origin, record, generation.bornAt(origin))
}

function bear({ ledger, members }: Core, member: Member, values: Values): void {
  member.root.size = member.index + 1
  member.changes = member.layout.changesOf(values, member.generated)
  ledger.born++
  ledger.enter('born', member.layout, null, values)
  members.save(member)
}

/** Checks a new leaf, and returns the function that brings it to life. */
export function prepareBirth(
  core: Core,
  kind: Leaf,
  motion: Motion,
  valuesFor: (member: Member) => Values,
): () => Reference {
  const member = conceive(core, kind, lineFrom(motion, core.clock.now))
  const values = valuesFor(member)
  return () => {
    bear(core, member, values)
    keepGoing(core, member)
    return member.reference
  }
}

export const create = (core: Core, kind: Leaf, motion: Motion, kept: Kept): Reference =>
  prepareBirth(core, kind, motion, ({ layout, generated }) => readKept(layout, kept, generated, false))()

/** It takes over the components that its own kind lists. */
export function leaveBody(core: Core, dead: Member, values: Values, { position, orientation }: Motion): Reference {
  return prepareBirth(core, dead.kind.body as Leaf, { position, orientation }, ({ layout, generated, kind }) => {
    const own = layout.valuesOf(generated, null)
    for (const source of kind.components) {
      const [from, to] = [dead.layout.pieces.find((piece) => piece.source === source), layout.learn(source)]
      if (!from || !values[from.flag.index]) continue
      own[to.flag.index] = 1
      for (const [i, cell] of to.cells.entries()) own[cell.index] = values[from.cells[i].index]
    }
    return own
  })()
}

export function adopt(core: Core, entity: number, kind: Leaf): Reference {
  const { world, placement, clock, members, leaves, columns } = core
  if (!has(world, entity, Position))
    throw new FarfieldError(`Entity ${entity} can't be adopted, since it doesn't exist or has no Position.`)
  if (has(world, entity, Deviation))
    throw new FarfieldError(`Entity ${entity} can't be adopted, since it is a leaf already.`)
  const { x, y, z } = placement.position
  const member = conceive(
    core,
    kind,
    lineFrom({ position: { x: x[entity], y: y[entity], z: z[entity] } }, clock.now, { mode: DRIVEN }),
  )
  leaves.adopt(members.keep(member), entity, () => bear(core, member, columns.read(member)))
  return member.reference
}
