// A unit is a collective or a loose leaf, with all that is in it. It has one owner, and is stored and handed over whole.
import type { Origin } from '../address/root'
import { GROUP, LEAF } from '../address/spans'
import type { Core } from '../core'
import type { Reference } from '../definitions/reference'
import { ELSEWHERE, HOME, PRESENT, type Stored } from '../record/record'
import { cradleOf } from './ownership'
import type { Contents } from './sharing'
import type { Stirring } from './stirring'

const hasLeft = (record: Stored | null): boolean =>
  record !== null && (record.fate === ELSEWHERE || (record.fate === PRESENT && record.parent !== HOME))

export class Units {
  constructor(
    private readonly core: Core,
    private readonly stirring: Stirring,
  ) {}

  unitOf(reference: Reference): Reference {
    const { roots } = this.core
    for (let thing = reference; ; ) {
      const origin = roots.decode(thing)
      if (origin.part === GROUP) return thing
      const record = this.recordOf(origin)
      const parent = record?.fate === PRESENT ? record.parent : HOME
      const cradle = parent === HOME ? cradleOf(origin) : null
      if (cradle && this.owns(cradle)) thing = roots.referenceAt(cradle)
      else if (parent >= 0) thing = parent
      else return thing
    }
  }

  /** Those who were born in a collective or a carrier, and differ from what was generated. */
  bornIn(reference: Reference): Reference[] {
    const { roots, records } = this.core
    const { root, index, epoch, part } = roots.decode(reference)
    const found: Reference[] = []
    for (let slot = 0; part === LEAF && slot < (root.leaf.parts?.count ?? 0); slot++)
      if (records.peek({ root, index, epoch, part: slot })) found.push(roots.referenceTo(root, index, epoch, slot))
    const depth = root.kinds.length - 1
    if (part !== GROUP || root.isCreated || index < root.levels[depth]) return found
    const count = root.leavesAt(depth)
    const born = records.referencesIn(root, (index - root.levels[depth]) * count, count)
    const stirred = this.stirring.byHome.get(reference)
    return stirred ? [...new Set([...born, ...stirred])] : born
  }

  contentsOf(unit: Reference): Contents {
    const { roots, guests } = this.core
    const things = [unit]
    const claims: Reference[] = []
    // The list grows as it is read.
    for (const thing of things) {
      for (const leaf of this.bornIn(thing)) {
        const origin = roots.decode(leaf)
        if (hasLeft(this.recordOf(origin)) || !this.owns(origin)) claims.push(leaf)
        else things.push(leaf)
      }
      if (guests.of(thing).size > 0)
        things.push(...guests.listOf(thing).filter((each) => this.owns(roots.decode(each))))
    }
    const inside = new Set(claims.length > 0 ? things : [])
    return { things, claims: claims.filter((claim) => !inside.has(claim)) }
  }

  /** Their carriers may have left no record to find them by, so it reads every record. */
  partsOut(): Reference[] {
    const { roots, records } = this.core
    const out = records.listAll().filter(([{ part }, record]) => part >= 0 && hasLeft(record))
    return out.map(([origin]) => roots.referenceAt(origin))
  }

  fold(unit: Reference): void {
    const { roots, groups, members, leaves } = this.core
    const origin = roots.decode(unit)
    const node = origin.part === GROUP ? groups.at(origin) : null
    const natives = (node?.roster?.members ?? []).filter((member) => member?.group === node)
    for (const member of [...natives, ...this.contentsOf(unit).things.map((thing) => members.find(thing))]) {
      if (!member) continue
      member.pins = 0
      leaves.pinned.delete(member)
      if (member.entity !== 0) leaves.fold(member, 'unloaded')
    }
  }

  private recordOf(origin: Origin): Stored | null {
    const record = this.core.records.peek(origin)
    return record?.epoch === origin.epoch ? record : null
  }

  private owns(origin: Origin): boolean {
    return this.core.roots.borders?.owns(origin) !== false
  }
}
