import { checkInteger, checkNumber, checkPositive, FarfieldError } from '@farfield/base'
import { type Draw, defineMemento, type Fidelity, type ListFidelity, type MementoCodec, text } from '@farfield/memento'
import type { Component, Field, Part } from '@farfield/soa'
import { checkName } from './definitions'

/** The kept fields and lists of a leaf of any kind. */
export type Kept = Record<string, number | number[]>

export type KeptOf<L> = L extends Leaf<infer K> ? K : never

/** Leaves that are born inside another: a car's occupants, or an aircraft's wings and pilot. */
export interface Parts<CarrierKept, PartKept> {
  readonly kind: Leaf<PartKept>
  /** The most that there are. */
  readonly count: number
  /** Gives a part's kept fields, or null for an empty slot. The carrier is as it was born. Default: the defaults. */
  generate?(draw: Draw, slot: number, carrier: { draw: Draw; kept: CarrierKept }): Partial<NoInfer<PartKept>> | null
}

type KeptFrom<Name extends string, List extends string> = Record<Name, number> & Record<List, number[]>

export interface LeafOptions<Name extends string, List extends string, PartKept> {
  name: string
  /** Of a sphere that holds it. */
  radius: number
  /** The farthest that its `Deviation` may take it from its slot. Default 0. */
  stray?: number
  /** What `place` does past that: hold it back, which is the default, or split it off. */
  pastStray?: 'hold' | 'split'
  /** The seconds that it goes on at its last velocity once it has split off and folded. Default 0. */
  coast?: number
  /** The component whose fields survive folding. */
  kept: Component<Record<Name, Field>>
  /** How closely each of them survives. A `field.reference()` takes `'address'`. */
  memento: Readonly<Record<NoInfer<Name>, Fidelity | 'address'>>
  /** Kept lists. They have no columns: `inspect` reads them, and effects change them. */
  lists?: Readonly<Record<List, ListFidelity>>
  /** Exact fields that the ledger accounts for. */
  conserve?: readonly NoInfer<Name>[]
  /** The exact field that counts a stack. It is conserved too. */
  stack?: NoInfer<Name>
  /** Declares its mementos forgettable: for the byte budget, and `after` so many seconds out of sight and range. */
  forget?: { readonly after?: number }
  parts?: Parts<NoInfer<KeptFrom<Name, List>>, PartKept>
  /** Further components of a live leaf. They start afresh each time that it unfolds. */
  transient?: readonly Part[]
}

type Defaulted = 'stray' | 'pastStray' | 'coast' | 'lists' | 'conserve' | 'transient'
type AnyOptions = LeafOptions<string, string, unknown>

/** The smallest kind of thing, which is an entity while it is live. */
export interface Leaf<K = unknown>
  extends Readonly<Omit<AnyOptions, Defaulted> & Required<Pick<AnyOptions, Defaulted>>> {
  readonly codec: MementoCodec
  readonly leaves: 1
  /** Never set: it only carries the type. */
  readonly keptType?: K
}

const LONGEST_ADDRESS = 4096

function checkKeptField({ name, kept, memento }: AnyOptions, key: string): void {
  const field = kept.fields[key]
  const fidelity = memento[key]
  const title = `${kept.name}.${key}`
  if (!field) throw new FarfieldError(`The memento of ${name} has "${key}", which is not a field of ${kept.name}.`)
  if (!fidelity) throw new FarfieldError(`${title} needs a fidelity in the memento of ${name}.`)
  if (field.parts || typeof field.encode(field.default, key)[0] !== 'number') {
    throw new FarfieldError(`${title} can't be kept. A kept field is one number, boolean, enum or reference.`)
  }
  if ((field.standsFor === 'address') !== (fidelity === 'address')) {
    throw new FarfieldError(`${title} must be a field.reference() if its fidelity is 'address', and only then.`)
  }
  if (fidelity === 'address') return
  const { min, max, tolerance } = fidelity
  const probe = new field.type(new ArrayBuffer(8), 0, 1)
  for (const value of tolerance > 0 ? [min, max, Math.min(min + 0.5, max)] : [min, max, Math.max(max - 1, min)]) {
    probe[0] = value
    if (Math.abs(Number(probe[0]) - value) <= tolerance / 16) continue
    throw new FarfieldError(`The fidelity of ${title} needs ${value}, which its column can't hold.`)
  }
}

export function defineLeaf<Name extends string, List extends string = never, PartKept = never>(
  given: LeafOptions<Name, List, PartKept>,
): Leaf<KeptFrom<Name, List>> {
  const options = given as AnyOptions
  const {
    name,
    radius,
    stray = 0,
    pastStray = 'hold',
    coast = 0,
    kept,
    memento,
    lists = {},
    stack,
    forget,
    parts,
  } = options
  const conserve = [...new Set([...(options.conserve ?? []), ...(stack ? [stack] : [])])]
  checkPositive(`The radius of ${checkName(name)}`, radius)
  checkNumber(`The stray of ${name}`, stray, 0)
  checkNumber(`The coast of ${name}`, coast, 0)
  checkNumber(`The forget.after of ${name}`, forget?.after ?? 0, 0)
  for (const key of new Set([...Object.keys(kept.fields), ...Object.keys(memento)])) checkKeptField(options, key)
  const twice = Object.keys(lists).find((key) => key in memento)
  if (twice) throw new FarfieldError(`${name} has both a field and a list named "${twice}".`)
  const inexact = conserve.find((key) => (memento[key] as Fidelity | undefined)?.tolerance !== 0)
  if (inexact)
    throw new FarfieldError(`${name} conserves or stacks "${inexact}", which must be a kept field that is exact.`)
  if (parts) checkInteger(`The parts.count of ${name}`, parts.count, 1, 255)
  if (parts?.kind.parts) throw new FarfieldError(`The parts of ${name} can't have parts of their own.`)

  const fields = Object.entries(memento).map(([key, fidelity]) => [
    key,
    fidelity === 'address' ? text(LONGEST_ADDRESS) : fidelity,
  ])
  const codec = defineMemento({ ...Object.fromEntries(fields), ...lists })
  const { transient = [] } = options
  // Every key, in one order: loops that read several kinds then see one shape.
  const place = { name, radius, stray, pastStray, coast }
  return { ...place, kept, memento, lists, stack, forget, parts, conserve, transient, codec, leaves: 1 }
}
