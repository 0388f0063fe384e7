import { checkInteger, checkNumber, checkPositive, FarfieldError, type Point } from '@farfield/base'
import type { Draw } from '@farfield/memento'
import type { Attachable } from '@farfield/soa'
import {
  type Keepable,
  type Keeping,
  type KeepingOptions,
  type Keeps,
  type KeptFrom,
  type PathIn,
  readKeeping,
  type Some,
} from './kept'
import type { Pose } from './pose'

/** Leaves that are born inside another: a car's occupants, or an aircraft's wings and pilot. */
export interface Parts<CarrierKept, PartKept> {
  /** The kind of each part, which can't have parts of its own. */
  readonly kind: Leaf<PartKept>
  /** The most parts that one leaf has, from 1 to 255. */
  readonly count: number
  /** Gives a part's kept values, or components with values, or null for an empty slot. The carrier is as its address generates it. Default: the defaults. */
  generate?(
    draw: Draw,
    slot: number,
    carrier: { draw: Draw; kept: CarrierKept },
  ): Some<NoInfer<PartKept>> | readonly Attachable[] | null
}

/** A leaf of a collective as it was born. */
export interface LeafBirth<K, GroupTraits = unknown> {
  /** Draws from its address. */
  readonly draw: Draw
  /** Its place among its collective's members. */
  readonly slot: number
  /** Its place in the formation. */
  readonly offset: Point
  /** The values that were generated for it, whatever has happened since. */
  readonly kept: K
  /** The traits of its collective. */
  readonly group: GroupTraits
}

/** The options of `defineLeaf`. */
export interface LeafOptions<
  K extends Keeps = Keeps,
  Optional extends readonly Keepable[] = readonly Keepable[],
  List extends string = string,
  PartKept = unknown,
  Traits = LeafBirth<KeptFrom<K, Optional, List>>,
  GroupTraits = unknown,
> extends KeepingOptions<K, Optional, List> {
  /** Its name in addresses and saves. It may not hold round brackets. */
  name: string
  /** The radius of a sphere that holds it, in metres. */
  radius: number
  /** The ground that it moves on, which its default formation, its arrangements and its routes keep to. Default `'xz'`. */
  plane?: 'xz' | 'xy'
  /** Components with values that each one is born with, such as those of an actor template. */
  generate?(draw: Draw): readonly Attachable[]
  /** Works out once what `path` needs. Without it, `path` is given the birth. */
  traits?(birth: LeafBirth<NoInfer<KeptFrom<K, Optional, List>>, GroupTraits>): Traits
  /** Writes where it is at any time, in closed form and in its collective's frame. `pose` starts at its offset. */
  path?(traits: Traits, time: number, pose: Pose): void
  /** The most metres a second that `path` moves it, which spares asking where far ones are. */
  topSpeed?: number
  /** The metres a second at which it makes its way to a collective that it has joined. Default 1.5. */
  speed?: number
  /** The most metres that its `Deviation` may take it from its place. Default 0. */
  stray?: number
  /** What happens past `stray`: the leaf is held back, which is the default, or split off. */
  pastStray?: 'hold' | 'split'
  /** The seconds that a free one goes on at its last velocity once it has folded. Default: while it can be seen. */
  coast?: number
  /** The exact field that counts a stack, such as a pile of arrows. That field is conserved too. */
  stack?: NoInfer<PathIn<K, Optional>>
  /**
   * Lets its records be dropped: when the population is past `maxBytes`, and `after` so many seconds without being
   * changed, watched or wanted. Default: they last for ever.
   */
  forget?: { readonly after?: number }
  /** Leaves that are born inside it, such as a car's occupants. */
  parts?: Parts<NoInfer<KeptFrom<K, Optional, List>>, PartKept>
  /** The kind of leaf that it leaves when it dies, which takes over the components that both keep. */
  body?: Leaf
  /** Further components of a live leaf. They start afresh each time that it unfolds. */
  transient?: readonly Attachable[]
}

/** The smallest kind of thing, which is an entity while it is live. */
export interface Leaf<K = unknown> extends Keeping {
  readonly radius: number
  readonly plane: 'xz' | 'xy'
  readonly generate: ((draw: Draw) => readonly Attachable[]) | undefined
  readonly traits: ((birth: never) => unknown) | undefined
  readonly path: ((traits: never, time: number, pose: Pose) => void) | undefined
  /** 0 without a path, and infinite with one whose speed is not declared. */
  readonly topSpeed: number
  readonly speed: number
  readonly stray: number
  readonly pastStray: 'hold' | 'split'
  readonly coast: number | undefined
  readonly stack: string | undefined
  readonly forget: { readonly after?: number } | undefined
  readonly parts: Parts<never, unknown> | undefined
  readonly body: Leaf | undefined
  readonly transient: readonly Attachable[]
  readonly leaves: 1
  /** Never set: it only carries the type. */
  readonly keptType?: K
}

/** The type of a kind's kept values, as effects and `inspect` see them. */
export type KeptOf<Kind> = Kind extends { readonly keptType?: infer K } ? K : never

/** Defines a kind of thing that is an entity only while it matters, such as a villager or a tree. */
export function defineLeaf<
  const K extends Keeps = readonly [],
  const Optional extends readonly Keepable[] = readonly [],
  List extends string = never,
  PartKept = never,
  Traits = LeafBirth<KeptFrom<K, Optional, List>>,
  GroupTraits = unknown,
>(given: LeafOptions<K, Optional, List, PartKept, Traits, GroupTraits>): Leaf<KeptFrom<K, Optional, List>> {
  const options = given as unknown as LeafOptions
  const { name, generate, traits, path, topSpeed, coast, stack, forget, parts, body } = options
  const { plane = 'xz', speed = 1.5, stray = 0, pastStray = 'hold', transient = [] } = options
  const conserve = [...(options.conserve ?? []), ...(stack ? [stack] : [])]
  const keeping = readKeeping(name, { ...options, conserve })
  checkNumber(`The coast of ${name}`, coast ?? 0, 0)
  checkNumber(`The topSpeed of ${name}`, topSpeed ?? 0, 0)
  checkNumber(`The forget.after of ${name}`, forget?.after ?? 0, 0)
  if (parts) checkInteger(`The parts.count of ${name}`, parts.count, 1, 255)
  if (parts?.kind.parts) throw new FarfieldError(`The parts of ${name} can't have parts of their own.`)
  if (pastStray !== 'hold' && pastStray !== 'split')
    throw new FarfieldError(`The pastStray of ${name} must be 'hold' or 'split', but is ${pastStray}.`)
  if (plane !== 'xz' && plane !== 'xy')
    throw new FarfieldError(`The plane of ${name} must be 'xz' or 'xy', but is ${plane}.`)
  // Every key, in one order, so that loops that read several kinds see one shape.
  return {
    ...keeping,
    radius: checkPositive(`The radius of ${name}`, options.radius),
    plane,
    generate,
    traits,
    path,
    topSpeed: path ? (topSpeed ?? Number.POSITIVE_INFINITY) : 0,
    speed: checkPositive(`The speed of ${name}`, speed),
    stray: checkNumber(`The stray of ${name}`, stray, 0),
    pastStray,
    coast,
    stack,
    forget,
    parts,
    body,
    transient,
    leaves: 1,
  }
}
