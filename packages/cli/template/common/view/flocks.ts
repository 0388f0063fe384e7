import type { Crowd, Figure } from '@farfield/crowd'
import { columnsOf } from '@farfield/soa'
import { Fleece } from '../sim/sheep'
import { SHEEP } from './models'

/** A crowd is every sheep in view, whether or not it is an entity. */
export const FLOCKS = { chain: SHEEP, components: [Fleece], capacity: 20_000 }

/** A shorn sheep is smaller, and pink. */
export function dress(figure: Figure, { table }: Crowd): void {
  if (columnsOf(table, Fleece).wool[figure.row] > 0) return
  figure.scale = 0.75
  figure.color = 0xf09a96
}
