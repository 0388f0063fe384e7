import { FarfieldError } from '@farfield/base'
import type { Root } from '../address/root'
import type { Effects } from '../changes/effects'
import type { Core } from '../core'
import type { Forgetting } from '../lifetime/forgetting'
import type { Absentees } from './absentees'
import type { ChunkGrid } from './grid'

/** What loading and unloading chunks work with. */
export interface Pager {
  readonly core: Core
  readonly grid: ChunkGrid
  readonly absentees: Absentees
  readonly effects: Effects
  readonly forgetting: Forgetting
}

/** The roots of a chunk that is about to be loaded or unloaded. */
export function rootsOfChunk({ core, grid }: Pager, at: readonly number[], mustBeLoaded: boolean): Root[] {
  if (core.events.depth > 0) throw new FarfieldError("A population's listener can't load or unload its chunks.")
  const own = grid.roots.map(({ name }) => core.roots.rootAt(name, grid.check(at)))
  if (own[0].isPagedOut !== mustBeLoaded) return own
  throw new FarfieldError(`The chunk at [${at.join(', ')}] is ${mustBeLoaded ? 'not loaded' : 'loaded already'}.`)
}

/** Brings what is cached of some roots into line with their records, which have changed behind it. */
export function refresh({ members, groups }: Core, roots: readonly Root[]): void {
  members.evictIf((member) => !member.course && !member.isInside && roots.includes(member.root))
  for (const root of roots) groups.reload(groups.topOf(root))
  members.seatIf((member) => roots.includes(member.root))
}

/** After a reset, whatever a page says is void. */
export function voidPages({ core, absentees }: Pager): void {
  absentees.clear()
  absentees.resets++
  for (const account of core.ledger.accounts.values()) {
    account.forgotten += account.stored
    account.stored = 0
  }
}
