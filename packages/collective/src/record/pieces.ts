// Finds the cells of a component, whether it came from `defineComponent` or from bitecs.
import { FarfieldError } from '@farfield/base'
import { type Component, columnsOf, type EnumField, type Field, type Plain, type World } from '@farfield/soa'
import type { Value } from './bytes'
import { type CellOptions, type Cells, type CellType, NO_LINK } from './cell'

type Found = Pick<CellOptions, 'type' | 'initial' | 'column' | 'options'> & { readonly keys: readonly string[] }

function typeOf(field: Field, initial: Value): CellType {
  if (field.holdsHandles) return 'handle'
  if (field.standsFor === 'address') return 'reference'
  return typeof initial === 'string' ? 'text' : typeof initial === 'bigint' ? 'bigint' : 'number'
}

/** Without a world, the columns are only samples of their types. */
export function cellsOfComponent(component: Component, world: World | null): Found[] {
  const columns = world && (columnsOf(world, component) as Record<string, Cells & Record<string, Cells>>)
  return Object.entries(component.fields).flatMap(([key, field]) =>
    field.encode(field.default, key).map((initial, i) => {
      const part = field.coordinates?.[i]
      return {
        type: typeOf(field, initial),
        keys: part ? [key, part] : [key],
        initial: field.holdsHandles ? NO_LINK : initial,
        column: columns ? (part ? columns[key][part] : columns[key]) : new field.type(new ArrayBuffer(8), 0, 1),
        options: (field as Partial<EnumField<string>>).options,
      }
    }),
  )
}

export const cannotKeep = (what: string, why: string): FarfieldError =>
  new FarfieldError(
    `${what} can't be kept, since ${why}. Put its state in columns of numbers or text, or attach it in onUnfold so that it starts afresh.`,
  )

export const hasStore = (relation: object): boolean =>
  Object.keys((relation as (target: string) => object)('*')).length > 0

export function cellsOfPlain({ name, term }: Plain, isRelation: boolean): Found[] {
  if (isRelation) {
    if (hasStore(term)) throw cannotKeep(`The relation ${name}`, 'it has a store')
    return [{ type: 'relation', keys: ['targets'], initial: [] }]
  }
  function search(owner: unknown, keys: string[]): Found[] {
    const own = keys.length > 0 ? keys : ['value']
    if (Array.isArray(owner)) return [{ type: 'loose', keys: own, initial: 0, column: owner }]
    if (ArrayBuffer.isView(owner) && !(owner instanceof DataView)) {
      const isBig = owner instanceof BigInt64Array || owner instanceof BigUint64Array
      return [
        { type: isBig ? 'bigint' : 'number', keys: own, initial: isBig ? 0n : 0, column: owner as unknown as Cells },
      ]
    }
    if (typeof owner !== 'object' || owner === null) return []
    if (keys.length > 4 || ![Object.prototype, null].includes(Object.getPrototypeOf(owner)))
      throw cannotKeep(
        `The bitecs component ${name}`,
        `${keys.join('.') || 'it'} is neither a column nor a set of columns`,
      )
    return Object.entries(owner).flatMap(([key, inner]) => search(inner, [...keys, key]))
  }
  return search(term, [])
}
