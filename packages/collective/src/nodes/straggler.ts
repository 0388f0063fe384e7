import type { Member, StoredMemento } from '@farfield/memento'
import { parseAddress, type Reference } from '../address'
import type { Newborn, Pose } from '../definitions'
import { createTally } from '../ledger'
import type { Realm } from '../realm'
import { type Birthplace, keyAt, leafAt, type Root, referenceAt } from '../roots'
import { type Anchor, type FreeAnchor, packAnchor, STILL, unpackAnchor } from './anchor'
import { Frame } from './frame'
import { keptAtBirth } from './generation'
import type { GroupNode } from './group'
import { Node } from './node'
import { TOUCHED } from './roster'

/** One leaf that lives away from where it was born: on its own, in another collective, or inside another leaf. */
export class Straggler extends Node {
  readonly key: string
  anchor!: Anchor
  private host: { root: Root; index: number } | null = null

  /** Without an anchor, it is read from the store. */
  constructor(
    realm: Realm,
    readonly birthplace: Birthplace,
    anchor?: Anchor,
  ) {
    super(realm, realm.speciesOf(leafAt(birthplace)), 1)
    this.key = keyAt(birthplace)
    this.marks[0] = TOUCHED
    this.moveTo(anchor ?? this.unpack().anchor)
    if (!anchor) this.count()
  }

  override get isInside(): boolean {
    return this.anchor.to === 'carrier'
  }

  override get isFree(): boolean {
    return this.anchor.to === 'nothing'
  }

  /** The collective that it has joined. */
  get group(): GroupNode | null {
    return this.host && this.realm.tree.holderAt(this.host.root, this.host.index)
  }

  moveTo(anchor: Anchor): void {
    this.anchor = anchor
    this.host = anchor.to === 'group' ? this.realm.tree.placeOfGroup(parseAddress(anchor.holder)) : null
    if (anchor.to === 'group') this.host?.root.noteGuest(anchor.holder, this.species.leaf)
    if (!this.roster) return
    this.roster.frame = new Frame()
    const { x, y, z } = anchor.to === 'group' ? anchor.offset : STILL
    this.roster.offsets.set([x, y, z])
  }

  referenceAt(): Reference {
    return referenceAt(this.birthplace)
  }

  writePose(time: number, pose: Pose): void {
    const { anchor } = this
    const entity = this.roster?.entities[0] ?? 0
    if (anchor.to !== 'nothing') this.group?.writePose(time, pose)
    else if (entity !== 0) this.realm.leaves.predict(entity, time, pose)
    else writeCourse(anchor, Math.min(Math.max(time - anchor.time, 0), this.species.leaf.coast), pose)
  }

  toMemento(): StoredMemento | null {
    const { key, anchor } = this
    const { codec, coast, radius, stray } = this.species.leaf
    this.count()
    if (this.living === 0) return null
    const bytes = packAnchor(anchor, codec.pack(this.listMembers().map((member) => ({ ...member, epoch: 0 }))))
    if (anchor.to === 'carrier') return { key, bytes, holder: anchor.holder }
    if (anchor.to === 'group') return { key, bytes, holder: anchor.holder, ...this.forgetting() }
    const { x, y, z } = anchor.velocity
    const middle = writeCourse(anchor, coast / 2, { ...this.pose })
    const place = {
      x: middle.x,
      y: middle.y,
      z: middle.z,
      radius: (Math.sqrt(x * x + y * y + z * z) * coast) / 2 + radius + stray,
    }
    return { key, bytes, place, ...this.forgetting() }
  }

  protected newbornAt(): Partial<Newborn> {
    return {
      kept: keptAtBirth(this.realm, this.birthplace) ?? {},
      offset: this.anchor.to === 'group' ? this.anchor.offset : STILL,
    }
  }

  protected override storedMembers(): Member[] {
    return this.realm.store.get(this.key) ? this.species.leaf.codec.unpack(this.unpack().rest) : []
  }

  private unpack(): ReturnType<typeof unpackAnchor> {
    const { bytes, holder } = this.realm.store.get(this.key) as StoredMemento
    return unpackAnchor(this.key, bytes, holder)
  }

  private count(): void {
    this.tally = { ...createTally(), stored: this.living, stragglers: this.living }
  }
}

/** Where a straight course from an anchor leads in so many seconds. */
export function writeCourse({ position, velocity, orientation }: FreeAnchor, seconds: number, pose: Pose): Pose {
  pose.x = position.x + velocity.x * seconds
  pose.y = position.y + velocity.y * seconds
  pose.z = position.z + velocity.z * seconds
  pose.qx = orientation.qx
  pose.qy = orientation.qy
  pose.qz = orientation.qz
  pose.qw = orientation.qw
  pose.radius = 0
  return pose
}
