import type { Collective, CollectiveOptions, Leaf } from '@farfield/collective'
import { type Keeps, type KeptFrom, type TendedOptions, tendedKind } from '@farfield/collective/tending'
import type { Draw } from '@farfield/memento'

type Shared<Traits, MemberKept, K extends Keeps> = Pick<
  CollectiveOptions<Traits, MemberKept, K, readonly [], never>,
  'name' | 'traits' | 'generate' | 'kept' | 'memento' | 'conserve'
> & {
  member: Leaf<MemberKept>
  /** The most members that it can have at once. */
  count: number
  /** Of a sphere about its centre that holds its members' places. The default formation needs none. */
  radius?: number
}

export type SettlementOptions<Traits, MemberKept, K extends Keeps> = Shared<Traits, MemberKept, K> &
  Pick<CollectiveOptions<Traits, MemberKept, K, readonly [], never>, 'position' | 'state'> & {
    /** How many members it is born with. Default: `count`. */
    members?(draw: Draw, traits: Traits): number
  }

export type PartyOptions<Traits, MemberKept, K extends Keeps> = Shared<Traits, MemberKept, K>

/** A kind of collective that rules act on: a settlement or a party. It keeps `K`. */
export interface LivingKind<K = unknown, Traits = unknown, MemberKept = unknown>
  extends Collective<Traits, MemberKept, K> {
  readonly radius: number
  members?(draw: Draw, traits: Traits): number
}

/** A collective that is born where its address puts it and stays there, while its members come and go. */
export function defineSettlement<Traits, MemberKept, const K extends Keeps = readonly []>(
  options: SettlementOptions<Traits, MemberKept, K>,
): LivingKind<KeptFrom<K, readonly [], never>, Traits, MemberKept> {
  return Object.assign(tendedKind(options as unknown as TendedOptions, false), { members: options.members }) as never
}

/** A collective that is founded in play, and travels. */
export function defineParty<Traits, MemberKept, const K extends Keeps = readonly []>(
  options: PartyOptions<Traits, MemberKept, K>,
): LivingKind<KeptFrom<K, readonly [], never>, Traits, MemberKept> {
  return tendedKind(options as unknown as TendedOptions, true) as never
}
