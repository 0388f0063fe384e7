import type { Effect, Reference } from '@farfield/collective'
import type { Values } from '../definitions/arguments'
import type { Actions } from '../definitions/protocol'
import { type Items, isCollective } from '../feed/items'
import type { Basis } from '../wire/basis'
import type { Request } from './connection'
import type { Handlers, Requester } from './host'
import { gapOf } from './perception'
import type { Seat } from './seat'

/** Why a player may not do something, or null if he may. It says nothing that he couldn't know already. */
export function denialOf(
  { protocol, sharing, scheduler }: Basis,
  items: Items,
  seat: Seat,
  request: Request,
): string | null {
  const { name, target } = request
  const { target: kind, reach } = protocol.actions[name]
  // A step's leeway, since two that were sent far enough apart may come closer together.
  if (scheduler.time.now + scheduler.time.dt < (seat.account.cooldowns.get(name) ?? 0) - 1e-9) return 'It is too soon.'
  if (!kind) return target < 0 ? null : 'It takes no target.'
  if (target < 0 || sharing.kindOf(target) !== kind || !seat.perceives(target))
    return 'There is no such thing in sight.'
  const size = isCollective(kind) ? 0 : kind.radius
  return reach === undefined || gapOf(items.locate(items.get(target)), seat.position) <= reach + size
    ? null
    : 'It is out of reach.'
}

export function startCooldown({ protocol, scheduler }: Basis, { account }: Seat, name: string): void {
  const { cooldown = 0 } = protocol.actions[name]
  if (cooldown > 0)
    account.cooldowns.set(name, Math.max(account.cooldowns.get(name) ?? 0, scheduler.time.now) + cooldown)
}

/** Where its target is owned. If the handler throws, the effect isn't sent. */
export function perform(
  { protocol, population }: Basis,
  handlers: Handlers<Actions>,
  requester: Requester,
  { name, target, args }: { name: string; target: Reference; args: Values },
): void {
  const { effect, data } = protocol.actions[name]
  handlers[name]?.(requester, target, args)
  if (effect) population.send(target, effect as Effect, data)
}
