import type { Collective, CollectiveOptions, Leaf } from '@farfield/collective'
import { type Keeps, type KeptFrom, type TendedOptions, tendedKind } from '@farfield/collective/tending'
import type { Draw } from '@farfield/memento'

type Shared<Traits, MemberKept, K extends Keeps> = Pick<
  CollectiveOptions<Traits, MemberKept, K, readonly [], never>,
  'name' | 'traits' | 'generate' | 'kept' | 'memento' | 'conserve'
> & {
  /** The kind of leaf that its members are. That kind can't have `forget` or `parts`. */
  member: Leaf<MemberKept>
  /** The most members that it can have at once, up to 65,535. */
  count: number
  /**
   * How far from its centre a member's place may be, in metres. It is needed with `generate` or a `path`, because the
   * members keep changing.
   */
  radius?: number
}

/** The options of `defineSettlement`. What a settlement keeps is held in columns, so it must be numbers. */
export type SettlementOptions<Traits, MemberKept, K extends Keeps> = Shared<Traits, MemberKept, K> &
  Pick<CollectiveOptions<Traits, MemberKept, K, readonly [], never>, 'position' | 'state'> & {
    /** Gives how many members a settlement is born with. The default is `count`. */
    members?(draw: Draw, traits: Traits): number
  }

/** The options of `defineParty`. What a party keeps is held in columns, so it must be numbers. */
export type PartyOptions<Traits, MemberKept, K extends Keeps> = Shared<Traits, MemberKept, K>

/** A kind of collective that rules act on: a settlement or a party. `K` is the type of what it keeps. */
export interface LivingKind<K = unknown, Traits = unknown, MemberKept = unknown>
  extends Collective<Traits, MemberKept, K> {
  /** How far from its centre a member's place may be, in metres. */
  readonly radius: number
  /** Gives how many members a settlement is born with. */
  members?(draw: Draw, traits: Traits): number
}

/**
 * Defines a kind of collective that is born where its address puts it and stays there, while its members come and go.
 */
export function defineSettlement<Traits, MemberKept, const K extends Keeps = readonly []>(
  options: SettlementOptions<Traits, MemberKept, K>,
): LivingKind<KeptFrom<K, readonly [], never>, Traits, MemberKept> {
  return Object.assign(tendedKind(options as unknown as TendedOptions, false), { members: options.members }) as never
}

/** Defines a kind of collective that is founded in play, and travels. List it in the population's `kinds`. */
export function defineParty<Traits, MemberKept, const K extends Keeps = readonly []>(
  options: PartyOptions<Traits, MemberKept, K>,
): LivingKind<KeptFrom<K, readonly [], never>, Traits, MemberKept> {
  return tendedKind(options as unknown as TendedOptions, true) as never
}
