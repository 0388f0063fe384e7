import { FarfieldError } from '@farfield/base'

/** Where a thing was born. It names that thing for ever. */
export interface Address {
  /** The root's kind, or the leaf's own if it was created, or `new` and the collective's if that was. */
  readonly kind: string
  /** The root's coordinates. */
  readonly at: readonly number[]
  /** The slot at each level, from the root down. */
  readonly path: readonly number[]
  /** Which of the leaves that refill an ambient slot this is. Otherwise 0. */
  readonly epoch: number
}

/** The one way to write an address, such as `street(3,-1)/4/17@2`. */
export const textOf = ({ kind, at, path, epoch }: Address): string =>
  `${kind}(${at})${path.map((slot) => `/${slot}`).join('')}${epoch === 0 ? '' : `@${epoch}`}`

export function parseAddress(text: string): Address {
  const [, kind, at, path, epoch = '0'] = /^([^()]+)\(([^()]*)\)([/\d]*)(?:@(\d+))?$/.exec(text) ?? []
  const address = kind && {
    kind,
    at: at ? at.split(',').map(Number) : [],
    path: path.split('/').slice(1).map(Number),
    epoch: Number(epoch),
  }
  if (address && textOf(address) === text) return address
  throw new FarfieldError(`"${text.slice(0, 100)}" is not an address. They look like "street(3,-1)/4/17".`)
}
