// Handles and relations name entities, which come and go. A leaf's record names its targets by reference instead, and
// its entity points at whichever of them are live.
import { entityOf, handleOf, type World } from '@farfield/soa'
import type { Terms } from '@farfield/soa/internal'
import type { Reference } from '../definitions/reference'
import type { Members } from '../membership/members'
import type { Member } from '../membership/things'
import type { Value } from '../record/bytes'
import { type Cell, isSame, NO_LINK } from '../record/cell'
import type { Piece } from '../record/layout'

const NO_HANDLES: readonly number[] = []

const storedIn = ({ changes, generated }: Member, { index, initial }: Cell): Value =>
  changes?.[index] ?? generated[index] ?? initial

const relationOf = ({ layout }: Member, { index }: Cell): object => (layout.pieceOf[index] as Piece).term

export class Links {
  /** The leaves whose entities have gone since every link was last read, by the handles that they had. */
  readonly ended = new Map<number, Reference>()

  constructor(
    private readonly world: World,
    private readonly terms: Terms,
    private readonly members: Members,
    private readonly byEntity: readonly (Member | null)[],
  ) {}

  /** What a live leaf's link is now, with whatever the game has done to its entity. */
  read(member: Member, cell: Cell): Value {
    const stored = storedIn(member, cell)
    const seen = member.linked?.get(cell.index) ?? NO_HANDLES
    const handles = this.handlesOf(member, cell)
    if (isSame(handles, seen)) return stored
    if (cell.type === 'handle') return handles.length > 0 ? this.linkTo(handles[0]) : NO_LINK
    const removed = seen.filter((handle) => !handles.includes(handle)).map((handle) => this.linkTo(handle))
    const added = handles.filter((handle) => !seen.includes(handle)).map((handle) => this.linkTo(handle))
    if (added.length > 0 && this.terms.isExclusive(relationOf(member, cell))) return added
    return [...new Set([...(stored as number[]).filter((link) => !removed.includes(link)), ...added])]
  }

  /** Points a leaf's entity at those of its stored targets that have entities. */
  write(member: Member, cell: Cell): void {
    const { entity } = member
    const stored = storedIn(member, cell)
    const wanted = (typeof stored === 'number' ? [stored] : (stored as number[]))
      .map((link) => this.handleFor(link))
      .filter(Boolean)
    if (cell.type === 'handle') cell.column[entity] = wanted[0] ?? 0
    else {
      const pair = (handle: number) => this.terms.pairOf(relationOf(member, cell), entityOf(this.world, handle))
      const had = this.handlesOf(member, cell)
      for (const handle of had) if (!wanted.includes(handle)) this.terms.remove(entity, pair(handle))
      for (const handle of wanted) if (!had.includes(handle)) this.terms.add(entity, pair(handle))
    }
    member.linked ??= new Map()
    member.linked.set(cell.index, this.handlesOf(member, cell))
  }

  private handlesOf(member: Member, cell: Cell): readonly number[] {
    if (cell.type === 'handle') return cell.column[member.entity] ? [cell.column[member.entity] as number] : NO_HANDLES
    const { terms, world } = this
    const relation = relationOf(member, cell)
    return terms.targetsOf(member.entity, relation).flatMap((target) => {
      if (terms.on(target)) return handleOf(world, target)
      // bitecs lost track of this one, which would point at whatever takes the id next.
      terms.remove(member.entity, terms.pairOf(relation, target))
      return []
    })
  }

  private linkTo(handle: number): number {
    return this.byEntity[entityOf(this.world, handle)]?.reference ?? this.ended.get(handle) ?? -handle
  }

  private handleFor(link: number): number {
    if (link < 0) return link !== NO_LINK && entityOf(this.world, -link) !== 0 ? -link : 0
    const entity = this.members.entityOf(link)
    return entity === 0 ? 0 : handleOf(this.world, entity)
  }
}
