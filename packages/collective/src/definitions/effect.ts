import type { Kind } from './collective'

/** One pure function over kept values, the same whether or not its target is live. It has a name so that it can be saved. */
export interface Effect<K = unknown, Data = unknown> {
  /** The kind of leaf or collective that it applies to. */
  readonly kind: Kind
  /** What saves and errors know it by. */
  readonly name: string
  /** Changes a copy of the target's kept values. It returns `'dead'` to kill a leaf, or to dissolve a collective. */
  apply(kept: K, data: Data): 'dead' | undefined
}

/**
 * Defines a change that works on a leaf or a collective in any state. List it in the population's `effects`. `apply`
 * changes the kept values that it is given, and may return `'dead'`. `Data` is whatever is sent with the effect: a
 * number by default, or any plain data.
 */
export const defineEffect = <K, Data = number>(
  kind: Kind & { readonly keptType?: K },
  name: string,
  // biome-ignore lint/suspicious/noConfusingVoidType: an effect that can't kill needs no return statement.
  apply: (kept: K, data: Data) => 'dead' | void,
): Effect<K, Data> => ({ kind, name, apply: apply as Effect<K, Data>['apply'] })
