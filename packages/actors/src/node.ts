/// <reference types="node" />
// Actor files on disk.
import { createReadStream } from 'node:fs'
import { readdir, stat } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { getSystemErrorMap } from 'node:util'
import type { ActorDocument } from './files/document'
import { parseDocument } from './files/parse'
import { readSource, type Source } from './files/source'
import { LIMITS } from './limits'
import { type Problems, startOf } from './problems'

export const isActorFile = (name: string): boolean => /\.(xml|jsonc?)$/i.test(name)

function report(file: string, { errno = 0, message }: NodeJS.ErrnoException, problems: Problems): undefined {
  problems.error(startOf(file), `This can't be read: ${getSystemErrorMap().get(errno)?.[1] ?? message}.`)
}

/** In the order of their names. Links to folders aren't followed, so the walk ends. */
async function filesIn(folder: string, problems: Problems): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error) => report(folder, error, problems) ?? [])
  const files: string[][] = []
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = join(folder, entry.name)
    if (entry.name.startsWith('.') || entry.name === 'node_modules') continue
    if (entry.isDirectory()) files.push(await filesIn(path, problems))
    else if (isActorFile(entry.name) && (entry.isFile() || entry.isSymbolicLink())) files.push([path])
  }
  return files.flat()
}

/** Reads just past the limit at most, so that a huge file or an endless pipe is refused quickly. */
async function readFileSource(file: string, problems: Problems): Promise<Source | undefined> {
  const bytes = await buffer(createReadStream(file, { end: LIMITS.size })).catch((error) =>
    report(file, error, problems),
  )
  return bytes && readSource(file, bytes, problems)
}

/** Reads each file once, and for a folder every actor file below it. What can't be read is a problem, and left out. */
export async function readDocuments(paths: readonly string[], problems: Problems): Promise<ActorDocument[]> {
  const files = new Map<string, string>()
  for (const path of paths) {
    const isFolder = (await stat(path).catch(() => null))?.isDirectory()
    for (const file of isFolder ? await filesIn(path, problems) : [path]) {
      if (!files.has(resolve(file))) files.set(resolve(file), file)
    }
  }
  const documents: ActorDocument[] = []
  for (const file of files.values()) {
    const source = await readFileSource(file, problems)
    const document = source && parseDocument(source, problems)
    if (document) documents.push(document)
  }
  return documents
}
