import type { StoredMemento } from '@farfield/memento'
import type { Reference } from '../address'
import type { Newborn } from '../definitions'
import type { Leaf } from '../leaf'
import type { Realm } from '../realm'
import { type Birthplace, keyAt, referenceAt } from '../roots'
import { keptAtBirth } from './generation'
import { Node } from './node'
import { AWAY, DEAD } from './roster'

export const holdKeyOf = (carrier: string): string => `${carrier}+`

/** The parts that were born inside one leaf. They count as leaves only once they have come out. */
export class Hold extends Node {
  readonly key: string

  constructor(
    realm: Realm,
    readonly carrier: Birthplace,
  ) {
    const { kind, count } = carrier.root.leaf.parts as NonNullable<Leaf['parts']>
    super(realm, realm.speciesOf(kind), count)
    this.key = holdKeyOf(keyAt(carrier))
    this.readMarks(this.storedMembers())
    // A part may outlive what its carrier remembers.
    for (let part = 0; part < count; part++) {
      const key = keyAt({ ...carrier, part })
      if (this.marks[part] >= DEAD || !(realm.store.get(key) || realm.absentees.orphans.has(key))) continue
      this.marks[part] = AWAY
      this.living--
    }
  }

  override get isInside(): boolean {
    return true
  }

  referenceAt(part: number): Reference {
    return referenceAt({ ...this.carrier, part })
  }

  /** Its parts are wherever the carrier is. */
  writePose(): void {}

  toMemento(): StoredMemento | null {
    const members = this.listMembers()
    return members.length > 0 ? { key: this.key, bytes: this.species.leaf.codec.pack(members) } : null
  }

  protected newbornAt(part: number): Partial<Newborn> | null {
    const kept = keptAtBirth(this.realm, { ...this.carrier, part })
    return kept && { kept }
  }
}
