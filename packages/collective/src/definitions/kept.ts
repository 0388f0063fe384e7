// What leaves and collectives keep, and the types that follow from it.
import { FarfieldError } from '@farfield/base'
import type { Fidelity, ListFidelity } from '@farfield/memento'
import type { Component, EnumField, Field, Plain } from '@farfield/soa'
import type { Reference } from './reference'

export type Keepable = Component | Plain

/** The kept values of a thing of any kind. */
export type Kept = Record<string, unknown>

/** As its columns hold it, except that text is a string and a handle to a leaf is that leaf's reference. */
type FieldValue<F extends Field> =
  F extends EnumField<string>
    ? number
    : F['default'] extends string
      ? string
      : F['default'] extends bigint
        ? bigint
        : F['default'] extends readonly number[]
          ? { -readonly [Coordinate in keyof NonNullable<F['columns']>]: number }
          : number

type PlainValues<Term> = Term extends (target: never) => unknown
  ? { targets: Reference[] }
  : Term extends ArrayLike<infer Value>
    ? { value: Value }
    : { -readonly [Key in keyof Term]: Term[Key] extends ArrayLike<infer Value> ? Value : PlainValues<Term[Key]> }

type ValuesOf<C> =
  C extends Component<infer F>
    ? { -readonly [Name in keyof F]: FieldValue<F[Name]> }
    : C extends Plain<infer Term>
      ? PlainValues<Term>
      : never

type ByName<List extends readonly Keepable[]> = { -readonly [C in List[number] as C['name']]: ValuesOf<C> }

export type Keeps = Keepable | readonly Keepable[]

type Flat<T> = { [Key in keyof T]: T[Key] } & {}

/** One component's fields stand alone, and those of a list go under their components' names. */
export type KeptFrom<K extends Keeps, Optional extends readonly Keepable[], List extends string> = Flat<
  (K extends readonly Keepable[] ? ByName<K> : ValuesOf<K>) & Partial<ByName<Optional>> & Record<List, number[]>
>

/** Any of the kept values. Those that are left out take their defaults. */
export type Some<K> = { [Key in keyof K]?: K[Key] extends readonly unknown[] ? K[Key] : Some<K[Key]> }

type PathsOf<List extends readonly Keepable[]> = {
  [C in List[number] as C['name']]: `${C['name']}.${keyof ValuesOf<C> & string}`
}[List[number]['name']]

/** `coins` for the one component, and `Purse.coins` for one of a list. */
export type PathIn<K extends Keeps, Optional extends readonly Keepable[]> =
  (K extends readonly Keepable[] ? PathsOf<K> : keyof ValuesOf<K> & string) | PathsOf<Optional>

type FidelitiesOf<C> = { readonly [Name in keyof ValuesOf<C>]?: Fidelity | 'address' }
type FidelitiesByName<List extends readonly Keepable[]> = {
  readonly [C in List[number] as C['name']]?: FidelitiesOf<C>
}

export interface KeepingOptions<K extends Keeps, Optional extends readonly Keepable[], List extends string> {
  /** The component, or the list of components and tags, that it is born with. Wrap those of bitecs's own in `plain`. */
  kept?: K
  /**
   * Components and tags that it may gain or lose. A leaf keeps any others too, but effects have types only for these.
   */
  optional?: Optional
  /**
   * A fidelity for each field that may be stored less exactly, or must stay in a range. Without it, nothing is lost.
   */
  memento?: NoInfer<
    (K extends readonly Keepable[] ? FidelitiesByName<K> : FidelitiesOf<K>) & FidelitiesByName<Optional>
  >
  /** Kept lists, each with a fidelity. They have no columns: `inspect` reads them, and effects change them. */
  lists?: Readonly<Record<List, ListFidelity>>
  /**
   * Exact number fields that the ledger accounts for: `'coins'` if `kept` is one component, and `'Purse.coins'` if it
   * is a list.
   */
  conserve?: readonly NoInfer<PathIn<K, Optional>>[]
}

/** What a kind keeps, with its options checked. */
export interface Keeping {
  readonly name: string
  readonly kept: Keeps
  readonly optional: readonly Keepable[]
  /** All of `kept`, and then all of `optional`. */
  readonly components: readonly Keepable[]
  /** By path, such as `coins` or `Purse.coins`. */
  readonly memento: Readonly<Record<string, Fidelity>>
  readonly lists: Readonly<Record<string, ListFidelity>>
  readonly conserve: readonly string[]
}

export function checkName(name: string): string {
  if (typeof name === 'string' && /^[^()]+$/.test(name)) return name
  throw new FarfieldError(
    `A kind's name goes into addresses, so it must be text with no round brackets, but is "${name}".`,
  )
}

const isKeepable = (part: Keepable): boolean => typeof part?.name === 'string' && ('term' in part || 'fields' in part)

function checkFidelity(title: string, field: Field | undefined, fidelity: Fidelity | 'address'): void {
  if (!field) return
  if ((field.standsFor === 'address') !== (fidelity === 'address'))
    throw new FarfieldError(`${title} must be a field.reference() if its fidelity is 'address', and only then.`)
  if (fidelity === 'address') return
  if (field.holdsHandles || typeof field.encode(field.default, title)[0] !== 'number')
    throw new FarfieldError(`${title} is always kept exactly, so it takes no fidelity.`)
  const { min, max, tolerance } = fidelity
  const probe = new field.type(new ArrayBuffer(8), 0, 1)
  for (const value of tolerance > 0 ? [min, max, Math.min(min + 0.5, max)] : [min, max, Math.max(max - 1, min)]) {
    probe[0] = value
    if (Math.abs(Number(probe[0]) - value) <= tolerance / 16) continue
    throw new FarfieldError(`The fidelity of ${title} needs ${value}, which its column can't hold.`)
  }
}

export function readKeeping(name: string, options: KeepingOptions<Keeps, readonly Keepable[], string>): Keeping {
  const { kept = [], optional = [], lists = {} } = options
  const components = [kept, optional].flat()
  checkName(name)
  if (!components.every(isKeepable))
    throw new FarfieldError(`${name} keeps something that is not a component. Wrap one of bitecs's own in plain.`)
  const fieldsOf = (part: Keepable): object => ('term' in part ? part.term : part.fields)
  const alone = Array.isArray(kept) ? undefined : (kept as Keepable)
  const named = components.filter((part) => part !== alone)
  const keys = [...Object.keys(alone ? fieldsOf(alone) : {}), ...named.map((part) => part.name), ...Object.keys(lists)]
  const twice = keys.find((key, i) => keys.indexOf(key) < i)
  if (twice) throw new FarfieldError(`${name} keeps two things named "${twice}".`)

  function locate(path: string, use: string): { title: string; field: Field | undefined } {
    const part = named.find((each) => path.startsWith(`${each.name}.`)) ?? alone
    const key = part && part !== alone ? path.slice(part.name.length + 1) : path
    if (!part || !Object.hasOwn(fieldsOf(part), key))
      throw new FarfieldError(`The ${use} of ${name} has "${path}", which is not a field that it keeps.`)
    return { title: `${part.name}.${key}`, field: 'term' in part ? undefined : part.fields[key] }
  }

  const memento: Record<string, Fidelity> = {}
  for (const [key, given] of Object.entries(options.memento ?? {})) {
    const inner = named.some((part) => part.name === key) ? Object.entries(given as object) : null
    for (const [path, fidelity] of inner?.map(([field, each]) => [`${key}.${field}`, each]) ?? [[key, given]]) {
      const { title, field } = locate(path, 'memento')
      checkFidelity(title, field, fidelity)
      if (fidelity !== 'address') memento[path] = fidelity
    }
  }
  const conserve = [...new Set<string>(options.conserve)]
  for (const path of conserve) {
    const { field } = locate(path, 'conserve or stack')
    const isAmount = !field || (typeof field.default === 'number' && !field.standsFor && !field.holdsHandles)
    if (!(isAmount || path in memento) || field?.coordinates || memento[path]?.tolerance > 0)
      throw new FarfieldError(`${name} conserves or stacks "${path}", which must be a kept number that is exact.`)
  }
  return { name, kept, optional, components, memento, lists, conserve }
}
