/// <reference types="node" />
// Actor files on disk.
import { createReadStream } from 'node:fs'
import { readdir, stat } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { getSystemErrorMap } from 'node:util'
import type { ActorDocument } from './files/document'
import { isActorFile } from './files/extensions'
import { parseDocument } from './files/parse'
import { readSource, type Source } from './files/source'
import { LIMITS } from './limits'
import { type Problems, startOf } from './problems'
import { hasTiledExtension, probeRoot } from './tiled/elements'
import { documentOf, parseTiled } from './tiled/map'

/** A game's folder also has its tools' files, some with the same extensions. */
const OF_TOOLS = /^(\..*|node_modules|dist|(package(-lock)?|[jt]sconfig(\..*)?|biome|.*\.schema)\.jsonc?)$/i

const reasonOf = ({ errno = 0, message }: NodeJS.ErrnoException): string =>
  getSystemErrorMap().get(errno)?.[1] ?? message

function report(file: string, error: NodeJS.ErrnoException, problems: Problems): undefined {
  problems.error(startOf(file), `This can't be read: ${reasonOf(error)}.`)
  problems.giveUp(file)
}

/** In the order of their names. Links to folders aren't followed, so the walk ends. */
async function filesIn(folder: string, problems: Problems): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error) => report(folder, error, problems) ?? [])
  const files: string[][] = []
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = join(folder, entry.name)
    if (OF_TOOLS.test(entry.name)) continue
    if (entry.isDirectory()) files.push(await filesIn(path, problems))
    else if (isActorFile(entry.name) && (entry.isFile() || entry.isSymbolicLink())) files.push([path])
  }
  return files.flat()
}

/** Reads just past the limit at most, so that a huge file or an endless pipe is refused quickly. */
const readBytes = (file: string): Promise<Uint8Array> => buffer(createReadStream(file, { end: LIMITS.size }))

async function readFileSource(file: string, problems: Problems): Promise<Source | undefined> {
  const bytes = await readBytes(file).catch((error) => report(file, error, problems))
  return bytes && readSource(file, bytes, problems)
}

/** What a map names must be a plain file, since a pipe could keep the reader waiting. */
async function readLinked(file: string): Promise<Uint8Array> {
  try {
    if ((await stat(file)).isFile()) return await readBytes(file)
  } catch (error) {
    throw new Error(reasonOf(error as NodeJS.ErrnoException))
  }
  throw new Error('it is not a file')
}

async function parseAny(
  source: Source,
  problems: Problems,
  onLink: (file: string) => void,
): Promise<ActorDocument | undefined> {
  function read(file: string): Promise<Uint8Array> {
    onLink(resolve(file))
    return readLinked(file)
  }
  const options = { read, path: resolve(source.file) }
  if (hasTiledExtension(source.file)) return parseTiled(source, problems, options)
  const root = probeRoot(source, problems)
  return root ? documentOf(root, source, problems, options) : parseDocument(source, problems)
}

/**
 * Reads each file once, and for a folder every actor file below it. What can't be read is a problem, and left out.
 * `onLink` hears the whole path of each template and tileset that a Tiled map needs, which may be anywhere.
 */
export async function readDocuments(
  paths: readonly string[],
  problems: Problems,
  onLink: (file: string) => void = () => {},
): Promise<ActorDocument[]> {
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
    const document = source && (await parseAny(source, problems, onLink))
    if (document) documents.push(document)
  }
  return documents
}
