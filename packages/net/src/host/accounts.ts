import type { Json, SavedValue } from '@farfield/base'
import type { Reference } from '@farfield/collective'
import type { Steered } from '../definitions/protocol'
import { atRest } from '../wire/values'

/** What goes with a player's avatar from region to region. */
export interface Account {
  readonly id: string
  readonly avatar: Reference
  /** The numbers of the last input and the last action that were taken, so that none is taken twice. */
  input: number
  action: number
  /** The step that his inputs have paid for time up to, so that sending more of them makes him no faster. */
  paidUpTo: number
  /** When each action may next be asked for. */
  readonly cooldowns: Map<string, number>
  motion: Steered | null
  /** The answers that have come from other regions while he had no seat. They aren't stored. */
  readonly notices: Uint8Array[]
}

export class Accounts {
  readonly byId = new Map<string, Account>()
  readonly byAvatar = new Map<Reference, Account>()

  open(id: string, avatar: Reference): Account {
    const account = { id, avatar, input: 0, action: 0, paidUpTo: 0, cooldowns: new Map(), motion: null, notices: [] }
    const earlier = this.byId.get(id)
    if (earlier) this.close(earlier)
    this.byId.set(id, account)
    this.byAvatar.set(avatar, account)
    return account
  }

  close({ id, avatar }: Account): void {
    this.byId.delete(id)
    this.byAvatar.delete(avatar)
  }
}

export const saveAccount = ({ id, input, action, paidUpTo, cooldowns, motion }: Account): Record<string, Json> => ({
  ...{ id, input, action, paidUpTo },
  cooldowns: [...cooldowns],
  motion: motion && { ...motion },
})

export function loadAccount(account: Account, saved: SavedValue): void {
  for (const key of ['input', 'action', 'paidUpTo'] as const) account[key] = saved.get(key).number(0)
  for (const entry of saved.get('cooldowns').list())
    account.cooldowns.set(entry.list(2)[0].text(), entry.list(2)[1].number())
  const motion = saved.get('motion')
  if (motion.value === null) return
  account.motion = atRest()
  for (const part of Object.keys(account.motion) as (keyof Steered)[]) account.motion[part] = motion.get(part).number()
}
