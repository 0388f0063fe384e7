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
  readonly input: Input
  /** Changes `motion` by one fixed step. It must depend only on its arguments and on what never changes. */
  move(motion: Steered, input: ValuesOf<Input>, dt: number): void
}

export const defineSteering = <const Input extends Arguments>(steering: Steering<Input>): Steering<Input> => steering

/** Something that a player may ask for. The server checks all that it declares before the game hears of it. */
export interface Action<Args extends Arguments = Arguments> {
  /** The kind of leaf or collective that it is done to, which the player must perceive. Default: the effect's, or none. */
  readonly target?: Kind
  readonly args: Args
  /** Sent to the target with `data`, which the client has no say in. The client predicts it. */
  readonly effect?: Effect<never, never> | Effect
  readonly data?: unknown
  /** The farthest that the target may be from the avatar. Default: anywhere that is perceived. */
  readonly reach?: number
  /** The least seconds from one to the next. Default 0. */
  readonly cooldown?: number
}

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

/** Fields or whole components that come from the server's secret key, and are sent to no player but their owner. */
export const secret = <K extends Kind>(kind: K, ...paths: PathIn<KeptOf<K>>[]): Secret => ({ kind, paths })

export type Actions = Readonly<Record<string, Action>>

export interface Protocol<Input extends Arguments = Arguments, Acts extends Actions = Actions> {
  readonly name: string
  /** Raise it when a generator, a path or `move` changes, so that clients with the old ones are refused. Default 1. */
  readonly version: number
  readonly steering?: Steering<Input>
  readonly actions: Acts
  readonly secrets: readonly Secret[]
  /** The kinds of part and passenger that show from outside their carrier, as wings do. Default none. */
  readonly shows: readonly Leaf[]
  /** The metres by which a live leaf may be off before its motion is sent again. Default 0.05. */
  readonly tolerance: number
}

export function defineProtocol<
  Input extends Arguments = Record<never, never>,
  const Acts extends Actions = Record<never, never>,
>(options: Partial<Protocol<Input, Acts>> & { readonly name: string }): Protocol<Input, Acts> {
  const { name, version = 1, steering, actions = {} as Acts, secrets = [], shows = [], tolerance = 0.05 } = options
  return { name, version, steering, actions, secrets, shows, tolerance: checkPositive('The tolerance', tolerance) }
}
