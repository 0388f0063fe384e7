// The one plain-data shape of a style guide, in TypeScript and in JSON.

export type Constant = string | number | boolean | null

/** The least and the most. */
export type Range = readonly [number, number]

/** Bounds on a number. Both are inclusive. */
export interface Bounds {
  readonly min?: number
  readonly max?: number
}

/** What a field, a case or a region says about a value. */
export interface RuleDefinition {
  /** Options and their weights. */
  readonly choose?: Readonly<Record<string, number>>
  /** The share of choices that ignore weights and cases, and take any option that `choose` weighs above 0. */
  readonly surprise?: number
  /** A number from the least up to the most. */
  readonly between?: Range
  /** A whole number from the least to the most. */
  readonly integer?: Range
  readonly value?: Constant
  /** A nested thing, or with `count` a list of them. */
  readonly guide?: GuideDefinition | Defined
  /** A number, a range, or the name of an `integer` field. */
  readonly count?: number | Range | string
}

export interface CaseDefinition extends RuleDefinition {
  /** Keys are other fields, `parent.field` and `$index`. All must match. */
  readonly if: Readonly<Record<string, Constant | readonly Constant[] | Bounds>>
}

export interface FieldDefinition extends RuleDefinition {
  /** The first case that matches stands in for the field's own rule. */
  readonly when?: readonly CaseDefinition[]
}

/** A point or a box, grown by `radius`. It has no end along an axis that is left out. */
export interface RegionDefinition {
  readonly x?: number | Range
  readonly y?: number | Range
  readonly z?: number | Range
  readonly radius?: number
  /** The width of the border, half inside and half outside. Default 0. */
  readonly blend?: number
  /** Its claim on the things inside it. Default 1, which leaves none to the guide's own rules. */
  readonly weight?: number
  readonly fields: Readonly<Record<string, FieldDefinition>>
}

export interface GuideDefinition {
  readonly description?: string
  readonly extends?: GuideDefinition | Defined
  /** The surprise of each choice that states none. Default 0. */
  readonly surprise?: number
  readonly fields?: Readonly<Record<string, FieldDefinition>>
  readonly regions?: Readonly<Record<string, RegionDefinition>>
}

/** What `defineGuide` returned. */
export interface Defined<Definition = unknown> {
  readonly definition: Definition
}

/** A thing from a guide whose fields the compiler doesn't know. */
export interface Thing {
  [field: string]: Constant | Thing | Thing[]
}
