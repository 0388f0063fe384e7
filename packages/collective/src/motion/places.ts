// What a walk starts from: the resident roots, and whatever has a course of its own.
import { ScratchSphere } from '@farfield/base/internal'
import { kindOf, type Origin, type Root } from '../address/root'
import type { Roots } from '../address/roots'
import { type Collective, isCollective, type Kind } from '../definitions/collective'
import type { Leaf } from '../definitions/leaf'
import { lengthOf } from '../definitions/pose'
import type { Groups } from '../membership/groups'
import { isSame } from '../record/cell'
import { PRESENT, type Stored } from '../record/record'
import type { Bounds } from './bounds'
import { BoundsTree } from './bounds-tree'
import { boundCourse, type Course, isLoose, PLACE } from './course'
import type { Legal } from './legal'

/** What may be found under the collectives of one kind. It only grows, which costs a walk time but no answers. */
export interface Contents {
  readonly kinds: Leaf[]
  /** The farthest that a leaf which has joined one is from its centre, whatever its radius, and the way to a legal place. */
  slack: number
  /** The farthest that any of the kinds reaches from its place. */
  extent: number
}

/** Some things of one kind, by reference. */
export interface Source {
  readonly kind: Kind
  readonly tree: BoundsTree
  readonly contents: Contents
  /** Whether they are roots that are where their addresses put them. */
  readonly isOfRoots: boolean
}

/** With a hair to spare, so that rounding can't lose a leaf that just touches. */
export const extentOf = ({ radius, stray }: Leaf): number => (radius + stray) * 1.001

const courseOf = (record: Stored | null) => (record?.fate === PRESENT ? record.course : null)

export class Places {
  sources: Source[] = []
  /** The resident roots, in no set order. */
  readonly resident: Root[] = []
  private readonly rows = new Map<Root, number>()
  private readonly contents = new Map<Kind, Contents>()
  private readonly sphere = new ScratchSphere()

  constructor(
    private readonly roots: Roots,
    private readonly groups: Groups,
    private readonly bounds: Bounds,
    private readonly legal: Legal | null,
  ) {}

  /** A collective shares them with the kind that holds its leaves. */
  contentsOf(kind: Kind): Contents {
    let contents = this.contents.get(kind)
    if (!contents) {
      const isAbove = isCollective(kind) && isCollective(kind.member)
      const leaf = isCollective(kind) ? kind.leaf : kind
      const slack = this.legal?.reachOf(leaf) ?? 0
      contents = isAbove ? this.contentsOf(kind.member) : { kinds: [leaf], slack, extent: extentOf(leaf) }
      this.contents.set(kind, contents)
    }
    return contents
  }

  addRoot(root: Root): void {
    // Its parties are found through their keeper's tiles.
    if (root.isPool) return
    this.moveRoot(root)
    this.rows.set(root, this.resident.push(root) - 1)
  }

  /** Asks again where a resident root is, after a jump that its top speed doesn't cover. */
  moveRoot(root: Root): void {
    this.sourceOf(root.kind, true).tree.set(this.groups.topOf(root).reference)
  }

  removeRoot(root: Root): void {
    const row = this.rows.get(root) as number
    const last = this.resident.pop() as Root
    if (last !== root) this.resident[row] = last
    this.rows.set(last, row)
    this.rows.delete(root)
    this.sourceOf(root.kind, true).tree.delete(this.groups.topOf(root).reference)
  }

  looseOf(kind: Kind): BoundsTree {
    return this.sourceOf(kind, false).tree
  }

  follow(origin: Origin, before: Stored | null, after: Stored | null): void {
    const [from, to] = [courseOf(before), courseOf(after)]
    if (to?.[0] === PLACE) this.lodge(kindOf(origin) as Leaf, (after as Stored).parent, lengthOf(to[1], to[2], to[3]))
    if ((!isLoose(from) && !isLoose(to)) || isSame(from ?? undefined, to ?? undefined)) return
    this.file(kindOf(origin), this.roots.referenceAt(origin), to)
  }

  /** Indexes a thing by where its course takes it. */
  file(kind: Kind, reference: number, course: Course | null): void {
    if (course && isLoose(course)) {
      boundCourse(course, isCollective(kind) ? 0 : (kind.coast ?? 0), this.sphere)
      this.looseOf(kind).set(reference, this.sphere)
    } else this.looseOf(kind).delete(reference)
  }

  clear(): void {
    this.sources = []
    this.resident.length = 0
    this.rows.clear()
    this.contents.clear()
  }

  private lodge(guest: Leaf, host: number, distance: number): void {
    const contents = this.contentsOf(kindOf(this.roots.decode(host)))
    contents.slack = Math.max(contents.slack, distance + (this.legal?.reachOf(guest) ?? 0))
    contents.extent = Math.max(contents.extent, extentOf(guest))
    if (!contents.kinds.includes(guest)) contents.kinds.push(guest)
  }

  private sourceOf(kind: Kind, isOfRoots: boolean): Source {
    let source = this.sources.find((each) => each.kind === kind && each.isOfRoots === isOfRoots)
    if (source) return source
    const tree = new BoundsTree(
      isOfRoots
        ? {
            topSpeed: (kind as Collective).topSpeed,
            bound: (reference, time, out) => this.bounds.write(this.groups.topAt(reference), time, out),
          }
        : null,
    )
    source = { kind, tree, contents: this.contentsOf(kind), isOfRoots }
    // Replaced, so that a walk is safe.
    this.sources = [...this.sources, source]
    return source
  }
}
