// A region's ledger explains how far the things that it owns are from what the seed generates.
import type { Json, SavedValue } from '@farfield/base'
import { hasSlot, kindOf } from '../address/root'
import { GROUP, LEAF } from '../address/spans'
import type { Core } from '../core'
import { isCollective } from '../definitions/collective'
import type { SharedKeeper } from '../definitions/keeper'
import type { Reference } from '../definitions/reference'
import type { Born, GroupNode } from '../membership/things'
import { readLedger } from '../queries/census'
import type { Layout, Values } from '../record/layout'
import type { Account } from '../record/ledger'
import { DEAD, ELSEWHERE, isAway } from '../record/record'
import { peekGroup } from '../tending/tend'
import { valuesNow } from './describe'
import { isMade } from './ownership'

type Amounts = Record<string, number>

function add(amounts: Amounts, layout: Layout, values: Values | null | undefined, sign: number): void {
  for (const cell of values ? layout.conserved : [])
    amounts[cell.name] += sign * layout.amountIn(values as Values, cell)
}

function addSurplus(core: Core, amounts: Amounts, reference: Reference): void {
  const { roots, records, members, groups, generation } = core
  const origin = roots.decode(reference)
  const { root } = origin
  const layout = records.layoutOf(kindOf(origin))
  if (origin.part !== GROUP) {
    const member = layout.conserved.length > 0 && members.find(reference)
    const record = records.peek(origin)
    if (member === false || member?.isUnborn || (!member && (!record || record.fate === ELSEWHERE))) return
    add(amounts, layout, valuesNow(core, reference), 1)
    if (hasSlot(origin)) add(amounts, layout, generation.bornAt(origin)?.values, -1)
    return
  }
  const values = valuesNow(core, reference)
  add(amounts, layout, values, 1)
  if (!values || isMade(origin)) return
  const isTended = root.isTended && kindOf(origin) === root.kinds.at(-1)
  const node = isTended ? peekGroup(core, reference) : (groups.at(origin) as GroupNode)
  const leaves = records.layoutOf(root.leaf)
  add(amounts, layout, node.generated, -1)
  for (let i = 0; node.fate === DEAD && leaves.conserved.length > 0 && i < node.size; i++)
    add(amounts, leaves, (generation.bornAt({ root, index: node.first + i, epoch: 0, part: LEAF }) as Born).values, -1)
}

function surplusOf(core: Core, things: Iterable<Reference>): Amounts {
  const amounts = Object.fromEntries([...core.ledger.accounts.keys()].map((name) => [name, 0]))
  if (core.ledger.accounts.size > 0) for (const thing of things) addSurplus(core, amounts, thing)
  return amounts
}

export function transfer(core: Core, things: readonly Reference[], sign: number): void {
  for (const [name, amount] of Object.entries(surplusOf(core, things))) {
    const account = core.ledger.accounts.get(name) as Account
    account.transferred = (account.transferred ?? 0) + sign * amount
  }
}

export function recount(core: Core): { amounts: Amounts; things: Reference[] } {
  const { roots, records, leaves } = core
  const stored = records.listAll()
  const isOwn = (thing: Reference): boolean => roots.borders?.owns(roots.decode(thing)) !== false
  roots.tender?.catchUp()
  const tended = [...(roots.tender?.groups() ?? [])]
  const all = [...stored.map(([origin]) => roots.referenceAt(origin)), ...leaves.live.map((each) => each.reference)]
  const apart = stored.filter(([origin, record]) => (origin.part === GROUP ? isMade(origin) : isAway(record)))
  return {
    amounts: surplusOf(core, [...new Set([...all, ...tended])].filter(isOwn)),
    things: [
      ...apart.map(([origin]) => roots.referenceAt(origin)),
      ...tended.filter((group) => isMade(roots.decode(group))),
    ].filter(isOwn),
  }
}

export function reopenAccounts(core: Core, names: readonly string[]): void {
  const amounts = names.length > 0 ? recount(core).amounts : {}
  for (const name of names) {
    const account = core.ledger.accounts.get(name) as Account
    account.stored += amounts[name] - Object.values(account).reduce((sum, amount) => sum + amount)
  }
}

export function saveCounts(core: Core, keeper: SharedKeeper | null): Json {
  const { roots } = core
  const created = [...roots.kinds.values()].map((kind) => [
    kind.name,
    isCollective(kind) && kind.pool ? (keeper?.countOf(kind) ?? 0) : roots.createdRootOf(kind).size,
  ])
  return { ledger: readLedger(core), created: Object.fromEntries(created.filter(([, count]) => count !== 0)) } as Json
}

export function loadCounts(
  { roots, ledger }: Core,
  keeper: SharedKeeper | null,
  saved: SavedValue,
  skipped: number,
): void {
  const [accounts, created] = [saved.get('ledger'), saved.get('created')]
  for (const [name, account] of ledger.accounts) {
    for (const cause of accounts.has(name) ? accounts.get(name).keys() : [])
      account[cause as keyof Account] = accounts.get(name).get(cause).number()
  }
  for (const kind of roots.kinds.values()) {
    const count = (created.has(kind.name) ? created.get(kind.name).integer(0, Number.MAX_SAFE_INTEGER) : 0) + skipped
    if (isCollective(kind) && kind.pool) keeper?.countOf(kind, count)
    else if (!isCollective(kind) || !isCollective(kind.member))
      roots.createdRootOf(kind).size = Math.max(roots.createdRootOf(kind).size, count)
  }
}
