import type { Point } from '@farfield/base'
import { ScratchPoint } from '@farfield/base/internal'
import type { Leaf, Reference } from '@farfield/collective'
import type { Kind, Sight } from '@farfield/collective/sharing'
import type { Scope } from '../feed/feed'
import { type Item, type Items, isCollective } from '../feed/items'
import type { Basis } from '../wire/basis'

export const gapOf = (a: Point, b: Point): number =>
  Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z))

/** What one player may know. */
export class Perception implements Scope {
  private readonly slot = new Float64Array(10)
  private readonly point = new ScratchPoint()

  constructor(
    private readonly basis: Basis,
    private readonly items: Items,
    readonly sight: Sight,
    private readonly avatar: Reference,
    /** Whether a leaf is the avatar of someone who isn't playing. */
    private readonly isAsleep: (leaf: Reference) => boolean,
  ) {}

  get sphere(): Sight['sphere'] {
    return this.sight.sphere
  }

  shows(item: Item): boolean {
    if (item.isGroup || this.holdsAvatar(item)) return true
    if (this.isAsleep(item.reference)) return false
    if (item.isInside) return this.showsInside(item, item.anchor)
    return this.sight.shows(item.kind, item.reference, this.items.locate(item))
  }

  showsSlot(item: Item): boolean {
    const { slot, point, basis } = this
    if (!isCollective(basis.sharing.kindOf(item.cradle))) return this.showsInside(item, item.cradle)
    if (!basis.sharing.locateSlot(item.reference, slot)) return false
    point.x = slot[0]
    point.y = slot[1]
    point.z = slot[2]
    return this.sight.shows(item.kind, item.reference, point)
  }

  showsDeath({ kind, reference }: Item, place: Point): boolean {
    return reference === this.avatar || this.sight.shows(kind, reference, place)
  }

  knowsSecrets(item: Item): boolean {
    return item.reference === this.avatar || (item.isInside && this.knowsSecrets(this.items.get(item.anchor)))
  }

  isHandedOver(): boolean {
    return false
  }

  covers(kind: Kind, point: Point): boolean {
    return this.sight.shows(isCollective(kind) ? kind.leaf : kind, -1, point)
  }

  weightOf(item: Item): number {
    const { sphere } = this.sight
    if (item.reference === this.avatar) return 100
    const nearness = sphere.radius / (gapOf(this.items.locate(item), sphere) + sphere.radius / 8) || 8
    return item.isGroup ? 2 * nearness : nearness
  }

  /** Whether it is his avatar or something that carries that, without which his replica couldn't place him. */
  private holdsAvatar({ reference }: Item): boolean {
    let inner = this.items.get(this.avatar)
    while (inner.reference !== reference && inner.isInside) inner = this.items.get(inner.anchor)
    return inner.reference === reference
  }

  private showsInside({ kind }: Item, carrier: Reference): boolean {
    const outer = this.items.get(carrier)
    return (
      outer.isLiving &&
      (this.knowsSecrets(outer) || (this.basis.protocol.shows.includes(kind as Leaf) && this.shows(outer)))
    )
  }
}
