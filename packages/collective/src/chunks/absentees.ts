import type { Effect } from '../effects'
import { generatedAt } from '../nodes/generation'
import { holdKeyOf } from '../nodes/hold'
import { AWAY, DEAD, type Status } from '../nodes/roster'
import type { Realm } from '../realm'
import { epochAt } from '../refills'
import { type Birthplace, keyAt, referenceAt } from '../roots'

export interface HeldEffect {
  readonly key: string
  readonly effect: Effect
  readonly amount: number
}

/** The little that stays in memory about leaves whose pages don't. */
export class Absentees {
  /** A page from before the latest reset is void. */
  resets = 0
  /** Of the mementos in pages. */
  bytes = 0
  hash = 0
  /** By leaf: the mark that its birth slot gets when that is next in memory. */
  readonly marks = new Map<string, { mark: number; isPart: boolean }>()
  /** Living parts whose carriers no longer remember that they came out. */
  readonly orphans = new Set<string>()
  /** By kind: a bit for each created leaf that is in a page. */
  readonly created = new Map<string, Uint8Array>()
  /** As they were due. */
  effects: HeldEffect[] = []
  /** Ambient leaves that an effect was sent to in their turn, and whose slots must wait for it. Oldest first. */
  readonly awaited = new Set<string>()

  constructor(private readonly realm: Realm) {}

  /** Of a leaf that `locate` can't find. */
  fateOf(birthplace: Birthplace): Status {
    const { tree } = this.realm
    const { root, index, part } = birthplace
    const key = keyAt(birthplace)
    const mark = this.marks.get(key)?.mark ?? AWAY
    if (mark !== AWAY) return mark === DEAD ? 'dead' : 'retired'
    if (this.orphans.has(key) || this.isHomeStored(birthplace)) return 'stored'
    if (part < 0 && root.kinds.length === 0) {
      const byte = this.created.get(root.kind.name)?.[Math.floor(index / 8)] ?? 0
      return byte & (1 << (index % 8)) ? 'stored' : 'retired'
    }
    if (part < 0 && !tree.holderAt(root, index)) return 'dead'
    const home = tree.homeOf(birthplace)
    const atHome = home?.node.marks[home.slot]
    return atHome === AWAY ? 'stored' : atHome === DEAD ? 'dead' : 'retired'
  }

  /** Of a leaf that `locate` can't find. */
  has(birthplace: Birthplace): boolean {
    return this.realm.roots.chunks !== undefined && this.fateOf(birthplace) === 'stored'
  }

  /** Whether the slot that a leaf was born in is out of memory. */
  isHomeStored(birthplace: Birthplace): boolean {
    if (birthplace.part < 0) return birthplace.root.isPagedOut
    const carrier = { ...birthplace, part: -1 }
    const reference = referenceAt(carrier)
    return !this.realm.leaving.has(reference) && !this.realm.tree.locate(reference) && this.has(carrier)
  }

  /** Keeps an effect until its leaf is back. */
  hold(birthplace: Birthplace, effect: Effect, amount: number): void {
    this.effects.push({ key: keyAt(birthplace), effect, amount })
    const { root, index, epoch } = birthplace
    if (!root.refill || !root.isPagedOut || this.orphans.has(keyAt(birthplace))) return
    const { count } = root.kinds[root.kinds.length - 1]
    const due = epochAt(this.realm.time.now / root.refill.every, Math.floor(index / count), index % count, count)
    if (epoch === due) this.awaited.add(keyAt({ ...birthplace, part: -1 }))
  }

  /** A straggler has died or retired, which its birth slot must hear. */
  noteEnd(birthplace: Birthplace, mark: number): void {
    const { realm } = this
    if (!realm.roots.chunks) return
    const key = keyAt(birthplace)
    const isPart = birthplace.part >= 0
    this.orphans.delete(key)
    if (!this.isHomeStored(birthplace)) return
    this.marks.set(key, { mark, isPart })
    if (!isPart) realm.ledger.enter('stored', birthplace.root.leaf, null, generatedAt(realm, birthplace))
  }

  setStored({ root, index, part }: Birthplace, isStored: boolean): void {
    if (part >= 0 || root.kinds.length > 0) return
    let bits = this.created.get(root.kind.name) ?? new Uint8Array(0)
    const byte = Math.floor(index / 8)
    if (byte >= bits.length) {
      const grown = new Uint8Array(2 * byte + 1)
      grown.set(bits)
      bits = grown
      this.created.set(root.kind.name, bits)
    }
    bits[byte] = isStored ? bits[byte] | (1 << (index % 8)) : bits[byte] & ~(1 << (index % 8))
  }

  /** Call it before a carrier's hold is dropped, which may be all that knows of parts that are in pages. */
  adoptPartsOf(carrier: string): void {
    const { roots, store, tree } = this.realm
    if (!roots.chunks) return
    tree.flush()
    const hold = store.get(holdKeyOf(carrier)) && tree.nodeAt(holdKeyOf(carrier))
    hold?.marks.forEach((mark, part) => {
      if (mark === AWAY) this.orphans.add(keyAt(roots.birthplaceOf(hold.referenceAt(part))))
    })
  }

  clear(): void {
    this.bytes = this.hash = 0
    this.marks.clear()
    this.orphans.clear()
    this.created.clear()
    this.effects = []
    this.awaited.clear()
  }
}
