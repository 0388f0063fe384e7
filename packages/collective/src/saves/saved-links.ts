// A live leaf's handles and relations reach its record in the next step. A save holds them without hurrying that.
import { entityOf } from '@farfield/soa'
import type { Core } from '../core'
import { type Member, valuesOf } from '../membership/things'
import { NO_LINK } from '../record/cell'
import type { Changes } from '../record/record'

/** An entity can't point at a leaf that has none, so a change to such a link has to go into the record now. */
export function settleEndedLinks({ world, members, columns, links }: Core, member: Member): void {
  const isEnded = (link: number): boolean =>
    link !== NO_LINK && (link < 0 ? entityOf(world, -link) : members.entityOf(link)) === 0
  const hasEnded = member.layout.links.some((cell) => {
    const [was, now] = [valuesOf(member)[cell.index], links.read(member, cell)].map((value) => [value as number].flat())
    return [...was, ...now].some((link) => was.includes(link) !== now.includes(link) && isEnded(link))
  })
  if (hasEnded) columns.relink(member)
}

/** Points a leaf's entity where it pointed when it was saved, which shows as a write if its record says otherwise. */
export function restoreLinks({ columns }: Core, member: Member, saved: Changes | null): void {
  const point = (): void => {
    for (const cell of member.layout.links) columns.pointLink(member, cell)
  }
  point()
  const { changes, linked } = member
  Object.assign(member, { changes: saved, linked: null })
  point()
  Object.assign(member, { changes, linked })
}
