// Which files the editor may touch. A game's folder also has manifests and settings, with the same extensions.
import { Problems, parseDocument, readSource } from '@farfield/actors/files'

export const MOST_BYTES = 16_000_000

export const mayBeActorFile = (path: string): boolean =>
  /\.(xml|jsonc?)$/i.test(path) && !/(^|\/)package\.json$/i.test(path)

const TELLTALE = /<(templates|layout)\b|"\s*(templates|sweeps|actors|guides)\s*"\s*:/i

/** A malformed file is judged by its words, so that it is shown with its error. */
export function kindOf(path: string, bytes: Uint8Array): 'editable' | 'read-only' | 'other' {
  // Dropping zeros reads the ASCII in UTF-16.
  if (!TELLTALE.test(new TextDecoder().decode(bytes).replaceAll('\0', ''))) return 'other'
  const problems = new Problems()
  const source = readSource(path, bytes, problems)
  const document = source && parseDocument(source, problems)
  if (!document || document.hasGuides) return 'read-only'
  return document.actors || document.templates.length + document.sweeps.length > 0 ? 'editable' : 'other'
}
