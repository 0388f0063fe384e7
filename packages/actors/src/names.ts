import type { FileSpan } from './problems'

/** Components, attributes and fields match in any letter case, and an exact match comes first. */
export function indexOfName(list: readonly { readonly name: string }[], name: string): number {
  const exact = list.findIndex((item) => item.name === name)
  if (exact >= 0) return exact
  const folded = name.toLowerCase()
  return list.findIndex((item) => item.name.toLowerCase() === folded)
}

/** A layout is named by its file, without the folder and the extension. */
export const layoutNameOf = (file: string): string => file.replace(/^.*[\\/]/, '').replace(/(?<=.)\.[^.]*$/, '')

/** Layouts clash if their names differ only in letter case, since many disks can't tell those apart. */
export const clashKeyOf = (file: string): string => layoutNameOf(file).normalize().toLowerCase()

export const childId = (parent: string | null, own: string): string => (parent ? `${parent}/${own}` : own)

/** What an entry goes by if an earlier one has its id, so that its other mistakes are found, and it can be renamed. */
export const spareId = (id: string, { start }: FileSpan): string => `${id}\0${start}`
