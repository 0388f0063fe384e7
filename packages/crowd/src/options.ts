import type { MeshChain } from '@farfield/base'
import type { Group, Leaf, Reference } from '@farfield/collective'
import type { Component } from '@farfield/soa'

/** How one member of a crowd looks in this frame. One object serves them all, so don't keep it. */
export interface Figure {
  /** Its row of the crowd's `instances` and `columns`, which it keeps while it is in view. */
  readonly id: number
  /** Its row of the crowd's `table`, or −1 for an extra. */
  readonly row: number
  /** −1 for an extra. */
  readonly reference: Reference
  /** What `add` was given for an extra, or −1 for a leaf. */
  readonly key: number
  /** 0 unless it is live. */
  readonly entity: number
  /** From 0 to 1, and a hash of its address. */
  readonly phase: number
  /** In metres a second. */
  readonly pace: number
  /** The yaw in which it last moved, or NaN if it has not been seen to. */
  readonly heading: number
  x: number
  y: number
  z: number
  /** It turns smoothly to this. NaN, the default, gives it the leaf's orientation, or its heading if that never turns. */
  yaw: number
  scale: number
  /** sRGB as 0xRRGGBB. */
  color: number
  /** Which of the crowd's chains it has. */
  body: number
  /** A clip's name or place. Null, the default, plays the gait that suits its pace. */
  clip: string | number | null
  /** Multiplies the speed of the clip or the gait. */
  speed: number
  /** Plays the clip once from this time, and holds its end. NaN, the default, repeats it. */
  startedAt: number
  /** Puts it first in line for a skeleton while it is in view, however small it is. */
  needsSkeleton: boolean
  /** Plays a clip once from a time, in place of `clip` for as long as it lasts. Of several, the latest to have started wins. */
  perform(clip: string | number, startedAt: number): void
}

export interface MarkOptions {
  /** A collective becomes a mark when even its nearest member would be smaller than this. Default 2. */
  pixels?: number
  /** It is stretched to the collective's radius along x and z, and to a member's height. Default: a scatter of pegs. */
  chain?: MeshChain
  color?: number
  /** May change row `id` of the marks' instances. */
  dress?(group: Group, id: number): void
}

export interface CrowdOptions<Column extends string = never> {
  /** The model, or several for `dress` to choose from. It needn't be animated. */
  chain: MeshChain | readonly MeshChain[]
  /** Default: the population's first kind of leaf. */
  kind?: Leaf
  /** The most figures in view at once. Default 50,000. */
  capacity?: number
  /** Kept components that `dress` reads from the crowd's table. */
  components?: readonly Component[]
  /** Numbers of your own for each figure, for a shader to read. */
  columns?: readonly Column[]
  /** Multiplies the size of the model. Default 1. */
  scale?: number
  /** Radians about Y that make the model face −Z. A glTF faces +Z, so it needs π. Default 0. */
  turn?: number
  /** The most that a level's error may cover on the screen. Default 1. */
  pixels?: number
  /** The seconds in which one level fades into another. Default 0.25. */
  fade?: number
  /** The seconds in which one clip fades into another. Default 0.2. */
  crossFade?: number
  /** Clips by name, each with the metres a second that it suits. Default: those whose names say idle, walk and run. */
  gaits?: Readonly<Record<string, number>>
  /** How many of the nearest are posed joint by joint. Default 4. */
  skeletons?: number
  /** Draws each far collective as one mark. */
  marks?: MarkOptions | boolean
  /** Called for each figure in each frame. */
  dress?(figure: Figure): void
  /** Called when a figure is no longer listed, while its row of the instances still holds. */
  onLeave?(id: number): void
}
