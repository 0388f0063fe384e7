import { type Column, type ColumnType, checkInteger, checkNumber, FarfieldError } from '@farfield/base'
import { defineComponent, field } from '@farfield/soa'
import { NEW } from '../address/root'
import { buildCollective, type Collective, type CollectiveOptions, isCollective } from '../definitions/collective'
import { spiralRadiusOf } from '../definitions/spiral'
import type { Layout } from '../record/layout'

/** All that a settlement's record needs besides its values, while its chunk is out of memory. */
export const Checkpoint = /* @__PURE__ */ defineComponent('Checkpoint', { state: /* @__PURE__ */ field.string() })

const MOST_SLOTS = 0xffff

/** Of all the parties of one kind, which leaves references for a few dozen such kinds. */
const MOST_POOLED_SLOTS = 0x4000000000

export type TendedOptions = Omit<CollectiveOptions, 'advance' | 'topSpeed' | 'refill' | 'optional' | 'lists'> & {
  radius?: number
}

/** One number that a tended kind keeps. */
export interface TendedField {
  readonly cell: number
  /** As in `Granary.food`, and the same as keys. */
  readonly name: string
  readonly path: readonly string[]
  readonly type: ColumnType<Column>
  readonly initial: number
  readonly isReference: boolean
  readonly isConserved: boolean
  /** Whether its column's type is all that limits it. */
  readonly isPlain: boolean
  /** Returns the value as its column holds it, or throws if that would change it. */
  check(value: number): number
}

export function tendedKind(options: TendedOptions, isParty: boolean): Collective & { readonly radius: number } {
  const { name, member, count, generate } = options
  if (isCollective(member)) throw new FarfieldError(`The member of ${name} must be a leaf.`)
  if (member.forget || member.parts)
    throw new FarfieldError(`A ${member.name} has forget or parts, which a member of ${name} can't have.`)
  if (options.radius === undefined && (generate || member.path))
    throw new FarfieldError(`${name} needs a radius that holds its members, since they come and go.`)
  checkInteger(`The count of ${name}`, count, 1, MOST_SLOTS)
  const radius = checkNumber(`The radius of ${name}`, options.radius ?? spiralRadiusOf(count, member), 0)
  const advance: CollectiveOptions['advance'] = (_traits, _time, pose) => {
    pose.radius = radius
  }
  const built = buildCollective({ ...options, optional: [Checkpoint], advance, topSpeed: 0 })
  const kind = { ...built, isTended: true, radius }
  if (!isParty) return kind
  const parties = Math.min(Math.floor(MOST_POOLED_SLOTS / count), 0x7fffffff)
  const pool = buildCollective({ name: NEW + name, member: kind, count: 1 })
  return Object.assign(kind, { pool: { ...pool, count: parties, leaves: parties * count, size: parties * count } })
}

export function fieldsIn(layout: Layout): TendedField[] {
  const cells = layout.cells.filter(({ type, component }) => type !== 'flag' && component !== Checkpoint.name)
  return cells.map((cell) => {
    if ((cell.type !== 'number' && cell.type !== 'reference') || !ArrayBuffer.isView(cell.column))
      throw new FarfieldError(`A ${layout.kind.name} keeps its values in columns, so ${cell.name} must be a number.`)
    return {
      cell: cell.index,
      name: cell.name,
      path: cell.path,
      type: cell.column.constructor as ColumnType<Column>,
      initial: cell.initial as number,
      isReference: cell.type === 'reference',
      isConserved: layout.conserved.includes(cell),
      isPlain: cell.type === 'number' && !cell.fidelity && !cell.options,
      check(value) {
        const checked = cell.check(checkNumber(`The kept field "${cell.name}"`, value)) as number
        layout.checkLinks(cell, checked)
        return checkNumber(`The kept field "${cell.name}"`, checked)
      },
    }
  })
}
