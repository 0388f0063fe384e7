import type { Core } from '../core'
import type { Member } from '../membership/things'
import { isBlank } from '../record/record'

function isDue({ groups, members }: Core, member: Member): boolean {
  const { home } = member
  if (!home?.kind.refill || home.isWatched || member.pins > 0 || !isBlank(member)) return false
  return groups.epochDue(home, member.index - home.first) > member.epoch && !members.attended.has(member.reference)
}

/** Lets the untouched live leaves whose turn has come give way. Those that aren't live do so as they are next asked for. */
export function refillLive(core: Core): void {
  const { leaves, columns } = core
  let due: Member[] | undefined
  for (let i = 0; i < leaves.live.length; i++) {
    if (!isDue(core, leaves.live[i])) continue
    due ??= []
    due.push(leaves.live[i])
  }
  if (!due) return
  for (const member of due) {
    if (!leaves.catchUp(member)) continue
    columns.keep(member)
    if (isDue(core, member)) leaves.release(member, 'forgotten')
  }
}
