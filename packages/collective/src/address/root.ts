import { type Draw, drawFrom, seedOf } from '@farfield/memento'
import { type Collective, isCollective, isPool, type Kind } from '../definitions/collective'
import type { Leaf } from '../definitions/leaf'
import { type Address, textOf } from './address'
import { EPOCHS_PER_BAND, GROUP, LEAF, type Run } from './spans'

/** Of each kind. */
export const MOST_CREATED = 0x1000000000

/** The root of the collectives of a kind that were created in play has this before the kind's name. */
export const NEW = 'new '

/** One tree of collectives, or all the created things of one kind. */
export class Root {
  readonly key: string
  /** From the root's own down to the one that holds leaves. Created things have none. */
  readonly kinds: Collective[] = []
  readonly leaf: Leaf
  readonly isCreated: boolean
  readonly refill: Collective['refill']
  /** Whether a keeper says who is in its slots, and whether it is the root of a kind's parties. */
  readonly isTended: boolean
  readonly isPool: boolean
  /** Whether its slots hold one leaf after another. */
  readonly hasEpochs: boolean
  /** How many leaves it has, or how many things have been created. */
  size: number
  readonly fullSize: number
  /** Collectives are numbered level by level. This is where each level starts, and then where the last ends. */
  readonly levels = [0]
  isResident = false
  /** Whether it is a chunk's, whose records are not in memory. */
  isPagedOut = false
  /** Whether anything has asked for it since the last sweep. */
  isUsed = true
  /** The first reference of each run at epoch 0, by `part - GROUP`. */
  readonly starts: number[] = []
  /** The same for the later epochs of the band that was last asked for. */
  band = 0
  bandStarts: number[] = []
  /** What the seeds of all its addresses begin with. */
  private seedParts: (number | string)[] | null = null

  constructor(
    readonly name: string,
    readonly kind: Kind,
    readonly at: readonly number[],
    private readonly seed: number,
  ) {
    this.isCreated = !isCollective(kind) || name !== kind.name
    for (let each = kind; !this.isCreated && isCollective(each); each = each.member) this.kinds.push(each)
    let count = 1
    for (const each of this.kinds) {
      this.levels.push(this.levels[this.levels.length - 1] + count)
      count *= each.count
    }
    this.leaf = isCollective(kind) ? kind.leaf : kind
    this.refill = this.kinds.at(-1)?.refill
    this.isTended = this.kinds.at(-1)?.isTended ?? false
    this.isPool = isPool(kind)
    this.hasEpochs = this.isTended || this.refill !== undefined
    this.key = textOf({ kind: name, at, path: [], epoch: 0 })
    this.size = this.fullSize = this.isCreated ? 0 : (kind as Collective).size
  }

  /** Leaves come first, so that those of a population's first root are numbered from 0. */
  get runs(): Run[] {
    if (this.isCreated && isCollective(this.kind)) return [this.runOf(GROUP)]
    const parts = Array.from({ length: this.leaf.parts?.count ?? 0 }, (_, part) => part)
    return [LEAF, ...parts, ...(this.isCreated ? [] : [GROUP])].map((part) => this.runOf(part))
  }

  runOf(part: number): Run {
    const most = part === GROUP ? this.levels[this.kinds.length] : this.kind.leaves
    const epochs = this.hasEpochs && part !== GROUP ? EPOCHS_PER_BAND : 1
    return { kind: this.name, part, capacity: this.isCreated ? MOST_CREATED : most, epochs }
  }

  /** How many leaves there are under each collective at a depth, when it is full. The root is at depth 0. */
  leavesAt(depth: number): number {
    return depth < this.kinds.length ? this.kinds[depth].leaves : 1
  }

  depthOf(group: number): number {
    let depth = 0
    while (depth + 1 < this.kinds.length && this.levels[depth + 1] <= group) depth++
    return depth
  }

  /** The path to the thing at a depth that has this number among those of its level. */
  pathTo(number: number, depth: number): number[] {
    if (this.isCreated) return [number]
    const path = new Array<number>(depth)
    for (let level = depth - 1, rest = number; level >= 0; level--) {
      path[level] = rest % this.kinds[level].count
      rest = (rest - path[level]) / this.kinds[level].count
    }
    return path
  }

  drawAt(path: readonly number[], epoch: number): Draw {
    // Spreading one list is free, where spreading several makes an iterator for each.
    this.seedParts ??= [this.seed, this.at.length, ...this.at, this.name]
    const parts = this.seedParts
    const own = parts.length
    parts.push(epoch)
    for (let i = 0; i < path.length; i++) parts.push(path[i])
    try {
      return drawFrom(seedOf(...parts))
    } finally {
      while (parts.length > own) parts.pop()
    }
  }
}

/** An address as numbers. */
export interface Origin {
  readonly root: Root
  /** Its number among the root's leaves, or among its collectives. A part has its carrier's. */
  readonly index: number
  readonly epoch: number
  /** `LEAF`, `GROUP`, or its slot in its carrier. */
  readonly part: number
}

export function pathOf({ root, index, part }: Origin): number[] {
  if (part === GROUP) return root.pathTo(index - root.levels[root.depthOf(index)], root.depthOf(index))
  const path = root.pathTo(index, root.kinds.length)
  if (part !== LEAF) path.push(part)
  return path
}

export const addressOf = (origin: Origin): Address => ({
  kind: origin.root.name,
  at: origin.root.at,
  path: pathOf(origin),
  epoch: origin.epoch,
})

export const nameOf = (origin: Origin): string => textOf(addressOf(origin))

export const drawOf = (origin: Origin): Draw => origin.root.drawAt(pathOf(origin), origin.epoch)

export function kindOf({ root, index, part }: Origin): Kind {
  if (part === GROUP) return root.isCreated ? root.kind : root.kinds[root.depthOf(index)]
  return part === LEAF ? root.leaf : (root.leaf.parts?.kind as Leaf)
}

/** The leaf that a part was born in. */
export const carrierOf = ({ root, index, epoch }: Origin): Origin => ({ root, index, epoch, part: LEAF })

/** Whether it was born in a slot of a collective, which stays claimed whatever becomes of it. */
export const hasSlot = ({ root, part }: Origin): boolean => part === LEAF && !root.isCreated

/** The order in which things happen to them, which doesn't depend on how their references were given out. */
export function compareOrigins(a: Origin, b: Origin): number {
  if (a.root.key !== b.root.key) return a.root.key < b.root.key ? -1 : 1
  return (
    Number(b.part === GROUP) - Number(a.part === GROUP) || a.index - b.index || a.part - b.part || a.epoch - b.epoch
  )
}
