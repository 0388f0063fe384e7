// Matches the components of files to those of the game. Neither needs to know all of the other.
import { FarfieldError, type Point } from '@farfield/base'
import { defineGuide, type Guide, type Thing } from '@farfield/memento/guide'
import type { Component, ComponentValues } from '@farfield/soa'
import { drawnValue, splitGuide } from './drawing'
import { type Encoded, encode, kindOfField } from './fields'
import type { ActorComponent, Attribute, Kind, Library } from './library'
import { indexOfName } from './names'
import { Problems, quote, suggestion } from './problems'
import { Refusal, textOf } from './values'

/** A field that each actor draws for itself. */
export interface Drawn {
  readonly field: string
  readonly guide: Guide
  encode(thing: Thing): Encoded
}

/** A field that holds the handle of another actor. */
export interface Link {
  readonly field: string
  readonly target: string
}

/** One of the game's components, with the values that files give it. */
export interface Bound extends ComponentValues {
  readonly draws: readonly Drawn[]
  readonly links: readonly Link[]
}

/** The things that one actor has drawn, so that its attributes agree. */
export class Draws {
  private readonly things = new Map<Guide, Thing>()

  constructor(
    private readonly seed: number,
    private readonly place: Point,
  ) {}

  of({ guide, encode }: Drawn): Encoded {
    const thing = this.things.get(guide) ?? guide.generate(this.seed, this.place)
    this.things.set(guide, thing)
    return encode(thing)
  }

  fill({ component, values, draws }: Bound): ComponentValues {
    if (draws.length === 0) return { component, values }
    return { component, values: new Map([...values, ...draws.map((draw) => [draw.field, this.of(draw)] as const)]) }
  }
}

interface NamedField {
  readonly name: string
  readonly kind: Kind
}

export class Binder {
  readonly problems = new Problems()
  private readonly bound = new Map<ActorComponent, Bound | undefined>()
  private readonly fields = new Map<Component, NamedField[]>()
  private readonly guides = new Map<string, Guide>()

  constructor(
    private readonly components: readonly Component[],
    guides: Library['guides'],
  ) {
    for (const component of components) {
      const { name, fields } = component
      if (components[indexOfName(components, name)] !== component) {
        throw new FarfieldError(`Two components are named ${name}, so files can't tell them apart. Rename one.`)
      }
      this.fields.set(
        component,
        Object.keys(fields).map((key) => ({ name: key, kind: kindOfField(fields[key]) })),
      )
    }
    // The definitions came from files, and defineGuide checks them again.
    for (const { name, definition } of guides) this.guides.set(name, defineGuide(definition as never))
  }

  /** Undefined if the game has no such component. */
  bind(written: ActorComponent): Bound | undefined {
    if (!this.bound.has(written)) this.bound.set(written, this.bindAfresh(written))
    return this.bound.get(written)
  }

  private bindAfresh({ name, attributes, at, isOpen }: ActorComponent): Bound | undefined {
    const { components, problems } = this
    const component: Component | undefined = components[indexOfName(components, name)]
    if (!component) {
      const hint = () =>
        suggestion(
          name,
          components.map((known) => known.name),
        )
      return isOpen ? undefined : problems.warn(at, () => `The game has no component ${quote(name)}.${hint()}`)
    }
    const fields = this.fields.get(component) ?? []
    const bound = { component, values: new Map<string, Encoded>(), draws: [] as Drawn[], links: [] as Link[] }
    for (const attribute of attributes) {
      const field: NamedField | undefined = fields[indexOfName(fields, attribute.name)]
      const refusal = field && this.bindAttribute(attribute, field, bound)
      if (refusal) {
        problems.warn(attribute.at, `The game's ${component.name}.${field.name} ${refusal.cause} It takes its default.`)
      } else if (!field && !isOpen) {
        const hint = () => suggestion(attribute.name, Object.keys(component.fields))
        problems.warn(attribute.at, () => `The game's ${component.name} has no ${quote(attribute.name)}.${hint()}`)
      }
    }
    return bound
  }

  private bindAttribute(
    attribute: Attribute,
    { name, kind }: NamedField,
    {
      component,
      values,
      draws,
      links,
    }: { component: Component; values: Map<string, Encoded>; draws: Drawn[]; links: Link[] },
  ): Refusal | undefined {
    const field = component.fields[name]
    const { type, value, text } = attribute
    if (field.standsFor === 'address') return new Refusal("is a population's reference, which no file can give.")
    if (kind.type === 'ref') {
      if (type !== 'ref' && text === undefined) return new Refusal(`is an entity, but this is a ${type}.`)
      if (value !== null && text !== '') links.push({ field: name, target: text ?? textOf(value) })
      return undefined
    }
    const encoded = encode(value, attribute, field, kind)
    if (!(encoded instanceof Refusal)) values.set(name, encoded)
    const from = attribute.guide === undefined ? undefined : splitGuide(attribute.guide)
    const guide = from && this.guides.get(from.guide)
    if (!from || !guide) return encoded instanceof Refusal ? encoded : undefined
    const fallback = values.get(name) ?? field.encode(field.default, name)
    const tryToDraw = (thing: Thing): Encoded | Refusal => {
      const drawn = drawnValue(attribute, thing, from.path)
      return drawn instanceof Refusal ? drawn : encode(drawn, attribute, field, kind)
    }
    draws.push({
      field: name,
      guide,
      encode(thing) {
        const drawn = tryToDraw(thing)
        return drawn instanceof Refusal ? fallback : drawn
      },
    })
    const sample = tryToDraw(guide.generate(0, { x: 0, y: 0, z: 0 }))
    return sample instanceof Refusal ? sample : undefined
  }
}
