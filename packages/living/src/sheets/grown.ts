import type { Column } from '@farfield/base'

/** The same array if it is long enough, or else a longer copy, with a little room to spare. */
export function grown<Array extends Column>(array: Array, length: number, fill = 0): Array {
  if (length <= array.length) return array
  const longer = new (array.constructor as new (length: number) => Array)(length + (array.length >> 3))
  longer.set(array as never)
  return (fill === 0 ? longer : longer.fill(fill as never, array.length)) as Array
}
