// Works out from a definition what it generates, and which names it may use.
import type { Bounds, CaseDefinition, Defined, FieldDefinition, GuideDefinition, RegionDefinition } from './definition'

type Get<T, Key> = T extends unknown ? (Key extends keyof T ? T[Key] : never) : never
type KeysOf<T> = T extends unknown ? keyof T : never
type NamesOf<T> = `${Exclude<KeysOf<T>, symbol>}`
type Open<G> = G extends Defined<infer Definition> ? Definition : G

/** A definition, and all that it extends. */
type Lineage<G> = G extends unknown
  ? Open<G> | (Open<G> extends { extends: infer Base } ? Lineage<Base> : never)
  : never
type RegionsIn<Regions> = Regions extends unknown ? Regions[keyof Regions] : never
type FieldNames<G> = KeysOf<Get<Lineage<G>, 'fields'>>
type WithCases<Field> = Field | Get<Get<Field, 'when'>, number>

/** Where a field's kind and options are declared. */
type Declared<G, Name> = Get<Get<Lineage<G>, 'fields'>, Name>
type Rules<G, Name> = WithCases<Declared<G, Name> | Get<Get<RegionsIn<Get<Lineage<G>, 'regions'>>, 'fields'>, Name>>

type FieldValue<G, Name> =
  'choose' extends KeysOf<Declared<G, Name>>
    ? NamesOf<Get<Declared<G, Name>, 'choose'>>
    : 'value' extends KeysOf<Declared<G, Name>>
      ? Get<Rules<G, Name>, 'value'>
      : 'count' extends KeysOf<Declared<G, Name>>
        ? Generated<Get<Rules<G, Name>, 'guide'>>[]
        : 'guide' extends KeysOf<Declared<G, Name>>
          ? Generated<Get<Rules<G, Name>, 'guide'>>
          : number

/** The type of the things that a guide generates, as in `Generated<typeof Car>`. */
export type Generated<G> = G extends unknown ? { [Name in FieldNames<G>]: FieldValue<G, Name> } : never

type Test<Value> = Value | readonly Value[] | ([Value] extends [number] ? Bounds : never)

/** What each key of an `if` accepts. `Parents` runs from the nearest outwards, as far as they are known. */
type TestOf<Key, G, Parents> = Key extends '$index'
  ? Test<number>
  : Key extends `parent.${infer Rest}`
    ? Parents extends [infer Parent, ...infer Others]
      ? TestOf<Rest, Parent, Others>
      : unknown
    : Key extends FieldNames<G>
      ? 'guide' extends KeysOf<Declared<G, Key>>
        ? never
        : Test<FieldValue<G, Key>>
      : never

type CheckedRule<Rule, Keys, Options, G, Parents extends unknown[]> = {
  [Key in keyof Rule]: Key extends Keys
    ? Key extends 'choose'
      ? { [Option in keyof Rule[Key]]: `${Option & (string | number)}` extends Options ? number : never }
      : Key extends 'if'
        ? { [Name in keyof Rule[Key]]: TestOf<Name, G, Parents> }
        : Key extends 'when'
          ? CheckedCases<Rule[Key], Options, G, Parents>
          : Key extends 'guide'
            ? Checked<Rule[Key], [G, ...Parents]>
            : Key extends 'count'
              ? Rule[Key] extends string
                ? FieldNames<G>
                : unknown
              : unknown
    : never
}

type CheckedCases<Cases, Options, G, Parents extends unknown[]> = {
  [I in keyof Cases]: CheckedRule<Cases[I], keyof CaseDefinition, Options, G, Parents>
}

type CheckedFields<Fields, G, Parents extends unknown[]> = {
  [Name in keyof Fields]: Name extends FieldNames<G>
    ? CheckedRule<Fields[Name], keyof FieldDefinition, NamesOf<Get<Declared<G, Name>, 'choose'>>, G, Parents>
    : never
}

type CheckedRegions<Regions, G, Parents extends unknown[]> = {
  [Name in keyof Regions]: {
    [Key in keyof Regions[Name]]: Key extends 'fields'
      ? CheckedFields<Regions[Name][Key], G, Parents>
      : Key extends keyof RegionDefinition
        ? unknown
        : never
  }
}

/** The shape of `G`, with `never` wherever it names something that doesn't exist. */
export type Checked<G, Parents extends unknown[] = []> =
  G extends Defined<infer Definition>
    ? Defined<Checked<Definition, Parents>>
    : {
        [Key in keyof G]: Key extends 'fields'
          ? CheckedFields<G[Key], G, Parents>
          : Key extends 'regions'
            ? CheckedRegions<G[Key], G, Parents>
            : Key extends 'extends'
              ? Checked<G[Key], Parents>
              : Key extends keyof GuideDefinition
                ? unknown
                : never
      }
