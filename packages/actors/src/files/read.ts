import type { Library } from '../library'
import { type Problem, Problems } from '../problems'
import { resolveDocuments } from '../resolve/resolve'
import { parseDocument } from './parse'
import { readSource } from './source'

/** A file's name and content. */
export interface ActorFile {
  /** Names it in problems, and names its layout. */
  readonly file: string
  /** The file's text, or its bytes in any encoding that actor files may have. */
  readonly content: string | Uint8Array
}

/** Reads templates, layouts and style guides together. If any has errors, it throws one error that lists them all. */
export function readLibrary(files: readonly ActorFile[]): { library: Library; warnings: Problem[] } {
  const problems = new Problems()
  const documents = files.flatMap(({ file, content }) => {
    const source = readSource(file, content, problems)
    return (source && parseDocument(source, problems)) ?? []
  })
  const library = resolveDocuments(documents, problems)
  problems.check()
  return { library, warnings: problems.list() }
}
