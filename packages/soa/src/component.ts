import { FarfieldError } from '@farfield/base'
import type { Field } from './field'

/** A component's fields, by name. */
export type Fields = Readonly<Record<string, Field>>

/** The definition of a component. It holds no state: each world and table has its own columns for it. */
export interface Component<F extends Fields = Fields, Name extends string = string> {
  /** The name by which saves, files and errors know the component. */
  readonly name: Name
  /** The fields that it was defined with. */
  readonly fields: F
  /** Returns the component with some values other than its defaults, for `spawn`, `attach` and `addRow`. */
  with(values: { readonly [Key in keyof F]?: F[Key]['default'] }): ComponentValues
}

/** A component with some values, as its `with` returns it. */
export interface ComponentValues {
  /** The component that the values are for. */
  readonly component: Component
  /** The values, checked and encoded, by field name. */
  readonly values: ReadonlyMap<string, ReturnType<Field['encode']>>
}

/** What `spawn` and `attach` take: a component at its defaults, or one with values. */
export type Attachable = Component | ComponentValues

/** The type of a component's columns, as `columnsOf` returns them. */
export type ColumnsOf<C extends Component> = {
  readonly [Name in keyof C['fields']]: NonNullable<C['fields'][Name]['columns']>
}

export const componentOf = (part: Attachable): Component => ('values' in part ? part.component : part)

export const isComponent = (term: object): term is Component =>
  Object(term) === term && 'fields' in term && 'with' in term && typeof term.with === 'function'

const serials = /* @__PURE__ */ new WeakMap<Component, number>()
let definitions = 0

/** Returns a function that says whether a component was defined after this call. */
export function watchDefinitions(): (component: Component) => boolean {
  const before = definitions
  return (component) => (serials.get(component) ?? 0) > before
}

/**
 * Defines a component, or a tag if it has no fields. Give each component a name of its own. No field may be named
 * `component`.
 */
export function defineComponent<F extends Fields = Record<never, Field>, Name extends string = string>(
  name: Name,
  fields: F = {} as F,
): Component<F, Name> {
  for (const [key, field] of Object.entries(fields)) {
    if (typeof field?.encode !== 'function') {
      throw new FarfieldError(`${name}.${key} is not a field. Make it with a call such as field.f32().`)
    }
    if (key === 'component') {
      throw new FarfieldError(
        `${name} has a field named "component", which bitecs would take for another component. Rename it.`,
      )
    }
    field.encode(field.default, `The default of ${name}.${key}`)
  }
  const component: Component<F, Name> = {
    name,
    fields,
    with(given) {
      const values = new Map<string, ReturnType<Field['encode']>>()
      for (const [key, value] of Object.entries(given)) {
        if (!Object.hasOwn(fields, key)) {
          throw new FarfieldError(`${name} has no field "${key}". It has: ${Object.keys(fields).join(', ') || 'none'}.`)
        }
        if (value !== undefined) values.set(key, fields[key].encode(value, `${name}.${key}`))
      }
      return { component, values }
    },
  }
  serials.set(component, ++definitions)
  return component
}
