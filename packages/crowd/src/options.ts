import type { MeshChain } from '@farfield/base'
import type { Group, Leaf, Reference } from '@farfield/collective'
import type { Component } from '@farfield/soa'

/** How one member of a crowd looks in this frame. One object serves them all, so don't keep it. */
export interface Figure {
  /** Its row of the crowd's `instances` and `columns`, which it keeps while it is in view. */
  readonly id: number
  /** Its row of the crowd's `table`, which has its kept values. An extra has −1. */
  readonly row: number
  /** The leaf that it shows. An extra has −1. */
  readonly reference: Reference
  /** The key that `add` was given for an extra. A leaf has −1. */
  readonly key: number
  /** The leaf's entity, or 0 unless the leaf is live. */
  readonly entity: number
  /** A number from 0 to 1 that is hashed from the leaf's address. Use it to vary looks. */
  readonly phase: number
  /** How fast it moves, in metres a second. */
  readonly pace: number
  /** The yaw in which it last moved, or NaN if it has not been seen to. */
  readonly heading: number
  /**
   * Where it is drawn, with `y` and `z`. Change them to draw it elsewhere, such as on the ground under a leaf whose
   * position is at its waist.
   */
  x: number
  y: number
  z: number
  /** It turns smoothly to this. NaN, the default, gives it the leaf's orientation, or its heading if that never turns. */
  yaw: number
  /** Multiplies its size. 0 leaves it out. Default 1. */
  scale: number
  /** Tints it, in sRGB as 0xRRGGBB. Default white. */
  color: number
  /** Which of the crowd's chains it is drawn with. Default 0. */
  model: number
  /** A clip's name or place. Null, the default, plays the gait that suits its pace. */
  clip: string | number | null
  /** Multiplies the speed of the clip or the gait. */
  speed: number
  /**
   * Plays the clip once from this time, and holds its last pose. A new time restarts it. NaN, the default, repeats it.
   */
  startedAt: number
  /** Puts it first in line for a skeleton while it is in view, however small it is. */
  needsSkeleton: boolean
  /** Plays a clip once from a time, in place of `clip` for as long as it lasts. Of several, the latest to have started wins. */
  perform(clip: string | number, startedAt: number): void
}

/** How a far collective is drawn as one instance. */
export interface MarkOptions {
  /** A collective becomes a mark when even its nearest member would be fewer pixels across than this. Default 2. */
  pixels?: number
  /**
   * The mark's mesh. It is stretched to the collective's radius along x and z, and to a member's height. Default: a
   * scatter of pegs.
   */
  chain?: MeshChain
  /** Tints every mark, in sRGB as 0xRRGGBB. */
  color?: number
  /**
   * Called for each mark. It may change row `id` of `crowd.marks.instances`, where a height of 0 leaves the mark out.
   */
  dress?(group: Group, id: number): void
}

/** What a crowd draws, and how. */
export interface CrowdOptions<Column extends string = never> {
  /** The model, or up to 255 for `dress` to choose from. A model needn't have a rig. */
  chain: MeshChain | readonly MeshChain[]
  /** The kind of leaf to draw. Default: the population's first kind. */
  kind?: Leaf
  /** The most figures in view at once. Any more are left out, with a warning on the console. Default 50,000. */
  capacity?: number
  /** Kept components that `dress` reads from the crowd's table. */
  components?: readonly Component[]
  /** Names of numbers for each figure, which you write in `crowd.columns` and a shader reads. */
  columns?: readonly Column[]
  /** Multiplies the size of the model. Default 1. */
  scale?: number
  /** Radians about Y that make the model face −Z. A glTF faces +Z, so it needs π. Default 0. */
  turn?: number
  /** The most pixels that a level's error may cover on the screen. Default 1. */
  pixels?: number
  /** The seconds in which a level or a mark fades into the next. Default 0.25. */
  fade?: number
  /** The seconds in which one clip fades into another. Default 0.2. */
  crossFade?: number
  /**
   * Clips by name, each with the metres a second at which its feet don't slide. Default: the clips whose names say
   * idle, walk and run, at paces that are guessed from the model's height.
   */
  gaits?: Readonly<Record<string, number>>
  /** How many of the largest figures, of 48 pixels or more, get a skeleton of their own. Default 4. */
  skeletons?: number
  /** Draws each far collective as one mark, in place of its members. Default false. */
  marks?: MarkOptions | boolean
  /** Chooses a figure's look and clip. It is called for each figure in each frame, with the defaults set afresh. */
  dress?(figure: Figure): void
  /** Called when a figure is no longer listed, while its row of the instances still holds. */
  onLeave?(id: number): void
}
