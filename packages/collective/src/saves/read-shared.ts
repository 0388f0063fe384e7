// What versions 1 and 2 of a population's section have alike.
import type { SavedValue } from '@farfield/base'
import { parseAddress } from '../address/address'
import { kindOf, MOST_CREATED, type Root } from '../address/root'
import type { Roots } from '../address/roots'
import type { Sent } from '../changes/effects'
import type { Reference } from '../definitions/reference'
import { CAUSES, COUNTS, Ledger } from '../record/ledger'
import type { GameUpgrade } from '../stored/migration'
import type { Inside } from './state'

export const countIn = (saved: SavedValue): number => saved.integer(0, Number.MAX_SAFE_INTEGER)

/** Gives them their sizes, and returns the resident ones. */
export function readRoots({ pager }: Inside, roots: Roots, saved: SavedValue): Root[] {
  const seen = new Set<Root>()
  const resident = new Set<Root>()
  for (const entry of saved.list()) {
    const { kind, at } = parseAddress(entry.get('key').text())
    const root = roots.rootAt(kind, at)
    const isResident = entry.get('isResident').flag()
    if (root.key !== entry.get('key').value || seen.has(root) || (isResident && root.isCreated))
      entry.get('key').refuse('that of a root, once')
    root.size = entry.get('size').integer(1, root.fullSize || MOST_CREATED)
    seen.add(root)
    if (isResident) resident.add(root)
  }
  // The game may have given chunks another kind of root since.
  for (const { at, isPagedOut } of [...resident]) {
    for (const { name } of isPagedOut && pager ? pager.grid.roots : []) resident.add(roots.rootAt(name, at))
  }
  for (const root of resident) root.isPagedOut = false
  return [...resident]
}

/** An account has the name of its field, so it follows that through renames. `aloneIn` gives a saved kind's lone component. */
export function readLedger(
  { core }: Inside,
  data: SavedValue,
  upgrade: GameUpgrade,
  aloneIn: (kind: SavedValue) => unknown,
): Ledger {
  const { roots, records } = core
  const ledger = new Ledger(roots.kinds.values())
  const saved = data.get('ledger')
  for (const name of COUNTS) ledger[name] = countIn(data.get(name))
  for (const kind of roots.kinds.values()) {
    if (!data.get('kinds').has(kind.name)) continue
    const alone = aloneIn(data.get('kinds').get(kind.name))
    for (const cell of records.layoutOf(kind).conserved) {
      const old = saved.keys().find((key) => {
        const [component, field] = key.includes('.') ? key.split(/\.(.*)/) : [alone, key]
        if (typeof component !== 'string' || upgrade.fieldOf(component, field) !== cell.field) return false
        return upgrade.nameOf(component) === cell.component || (component === alone && cell.path.length === 1)
      })
      const account = ledger.accounts.get(cell.name)
      for (const cause of CAUSES)
        if (account && old !== undefined && saved.get(old).has(cause))
          account[cause] = saved.get(old).get(cause).number()
    }
  }
  return ledger
}

export function readEffects(
  { effects }: Inside,
  roots: Roots,
  saved: SavedValue,
  referenceIn: (target: SavedValue) => Reference,
): Sent[] {
  return saved.list().map((sent) => {
    const [target, name, data] = sent.list(3)
    const reference = referenceIn(target)
    const effect =
      effects.named(kindOf(roots.originOf(reference)), name.text()) ?? name.refuse("one of the population's effects")
    return { reference, effect, data: effects.check(effect, data.value) }
  })
}

export const readPagedTotals = (saved: SavedValue) => ({
  resets: countIn(saved.get('resets')),
  bytes: countIn(saved.get('bytes')),
  hash: saved.get('hash').integer(0, 0xffffffff),
  hasOverdue: saved.get('hasOverdue').flag(),
})
