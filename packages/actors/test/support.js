import { readFileSync } from 'node:fs'
import { Problems, parseDocument, readLibrary, readSource } from '@farfield/actors/files'

export const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8')

export function parse(content, file = 'file') {
  const problems = new Problems()
  const source = readSource(file, content, problems)
  return { document: source && parseDocument(source, problems), problems: problems.list() }
}

const POSITIONAL = new Set(['at', 'places', 'syntax', 'source', 'format', 'file'])

/** A document or a library, without where anything was written. */
export const meaningOf = (data) =>
  JSON.parse(JSON.stringify(data, (key, value) => (POSITIONAL.has(key) ? undefined : value)))

/** From contents by file name. */
export const read = (files) => readLibrary(Object.entries(files).map(([file, content]) => ({ file, content })))

export const libraryOf = (files) => read(files).library
