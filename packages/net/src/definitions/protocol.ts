// What a game's server and its clients agree on. Both import the same definition.
import { checkNumber, checkPositive, FarfieldError } from '@farfield/base'
import type { Collective, Effect, KeptOf, Leaf } from '@farfield/collective'
import type { Arguments, ValuesOf } from './arguments'

type Kind = Leaf | Collective

/** Where an avatar is, its velocity, and its turn about Y in radians. */
export interface Steered {
  x: number
  y: number
  z: number
  vx: number
  vy: number
  vz: number
  yaw: number
}

/** How input moves an avatar. The server runs it, and the client runs it ahead. */
export interface Steering<Input extends Arguments = Arguments> {
  /** Declares what a client may pass to `replica.steer`. */
  readonly input: Input
  /** Changes `motion` by one fixed step. It must depend only on its arguments and on what never changes. */
  move(motion: Steered, input: ValuesOf<Input>, dt: number): void
}

/** Defines how input moves an avatar, for the `steering` of a protocol. */
export const defineSteering = <const Input extends Arguments>(steering: Steering<Input>): Steering<Input> => steering

/** Something that a player may ask for. The server checks all that it declares before the game hears of it. */
export interface Action<Args extends Arguments = Arguments> {
  /**
   * The kind of leaf or collective that the action is done to. The player must perceive the target. The default is the
   * effect's kind, or no target.
   */
  readonly target?: Kind
  /** Declares what the client may choose, such as `{ words: argument.text(200) }`. */
  readonly args: Args
  /** Is sent to the target once any handler has run. The client predicts its outcome. */
  readonly effect?: Effect<never, never> | Effect
  /** The effect's data, which the client has no say in. */
  readonly data?: unknown
  /**
   * The most metres that the target may be from the avatar. Leave room for the target to move while the action is on
   * its way. By default it may be anywhere that the player perceives.
   */
  readonly reach?: number
  /** The least seconds from one use to the next. The default is 0. */
  readonly cooldown?: number
}

/** Defines something that a player may ask for, for the `actions` of a protocol. */
export function defineAction<const Args extends Arguments = Record<never, never>>(
  options: Omit<Action<Args>, 'args'> & { readonly args?: Args } = {},
): Action<NoInfer<Args>> {
  const { effect, target = effect?.kind, args = {} as Args, reach, cooldown } = options
  checkNumber("An action's reach", reach ?? 0, 0)
  checkNumber("An action's cooldown", cooldown ?? 0, 0)
  if (effect && effect.kind !== target)
    throw new FarfieldError(`The effect ${effect.name} is for a ${effect.kind.name}, so that must be the target.`)
  return { ...options, target, args }
}

type PathIn<K> = {
  [Key in keyof K & string]-?:
    | Key
    | (NonNullable<K[Key]> extends object ? `${Key}.${keyof NonNullable<K[Key]> & string}` : never)
}[keyof K & string]

export interface Secret {
  readonly kind: Kind
  readonly paths: readonly string[]
}

/**
 * Names fields or whole components that are generated from the server's secret key, and are sent to no player but
 * their owner.
 */
export const secret = <K extends Kind>(kind: K, ...paths: PathIn<KeptOf<K>>[]): Secret => ({ kind, paths })

/** A protocol's actions, by name. */
export type Actions = Readonly<Record<string, Action>>

/** What a game's server and its clients agree on. It declares everything that a client may send. */
export interface Protocol<Input extends Arguments = Arguments, Acts extends Actions = Actions> {
  /** The game's name. A client of another game is refused. */
  readonly name: string
  /**
   * Raise this when a generator, a path or `move` changes, so that clients with the old ones are refused. The default
   * is 1.
   */
  readonly version: number
  /** How input moves an avatar. By default players can't steer. */
  readonly steering?: Steering<Input>
  /** What a player may ask for, by name. The default is nothing. */
  readonly actions: Acts
  /** The fields that players mustn't know, each named with `secret`. The default is none. */
  readonly secrets: readonly Secret[]
  /** The kinds of part and passenger that show from outside their carrier, as wings do. The default is none. */
  readonly shows: readonly Leaf[]
  /** The metres by which a live leaf may be off before its motion is sent again. The default is 0.05. */
  readonly tolerance: number
}

/** Defines a game's protocol. The server and its clients must import the same definition. */
export function defineProtocol<
  Input extends Arguments = Record<never, never>,
  const Acts extends Actions = Record<never, never>,
>(options: Partial<Protocol<Input, Acts>> & { readonly name: string }): Protocol<Input, Acts> {
  const { name, version = 1, steering, actions = {} as Acts, secrets = [], shows = [], tolerance = 0.05 } = options
  return { name, version, steering, actions, secrets, shows, tolerance: checkPositive('The tolerance', tolerance) }
}
