/// <reference types="node" />
import { createHash, randomUUID } from 'node:crypto'
import { constants } from 'node:fs'
import { access, chmod, lstat, readdir, readFile, realpath, rm, writeFile } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { getSystemErrorMap } from 'node:util'
import pLimit from 'p-limit'
import stubborn from 'stubborn-fs'
import { ABSENT, type Contents, type Version } from '../protocol'
import { kindOf, MOST_BYTES, mayBeActorFile } from './kinds'
import { Refusal } from './refusal'

const MOST_ENTRIES = 20_000

/** On Windows, these would make a name into a path. */
const UNSAFE = process.platform === 'win32' ? /[\\:\0]/ : /\0/

const versionOf = (bytes: Uint8Array): string => createHash('sha256').update(bytes).digest('base64url')
const isSkipped = (name: string): boolean => name.startsWith('.') || name === 'node_modules' || name === 'dist'

function unlessMissing(error: NodeJS.ErrnoException): null {
  if (error.code === 'ENOENT' || error.code === 'ENOTDIR') return null
  throw error
}

/** The actor files under one folder. Nothing here follows a link, so nothing outside it is read or written. */
export class Folder {
  /** Saves reading every file on every listing. A file that isn't about actors has no version. */
  private readonly seen = new Map<string, { stamp: string; version: string | null }>()
  private readonly inTurn = pLimit(1)

  /** `root` is a real path. */
  constructor(readonly root: string) {}

  async list(): Promise<Version[]> {
    const found: Version[] = []
    const folders = ['']
    let entries = 0
    for (const folder of folders) {
      for (const entry of await readdir(join(this.root, folder), { withFileTypes: true }).catch(() => [])) {
        if (++entries > MOST_ENTRIES) {
          throw new Refusal(413, `${this.root}: This has over ${MOST_ENTRIES} files. Name a folder inside it.`)
        }
        const path = folder + entry.name
        if (isSkipped(entry.name)) continue
        if (entry.isDirectory()) folders.push(`${path}/`)
        const version = entry.isFile() && mayBeActorFile(path) && (await this.versionAt(path).catch(() => null))
        if (version) found.push({ path, version })
      }
    }
    return found.sort((a, b) => (a.path < b.path ? -1 : 1))
  }

  async read(path: string): Promise<Contents> {
    const bytes = await this.bytesAt(await this.locate(path), path)
    if (!bytes || !this.counts(path, bytes)) throw new Refusal(404, `${path}: There is no such actor file.`)
    return { path, version: versionOf(bytes), base64: bytes.toString('base64') }
  }

  /** One save at a time, so that of two pages that start from the same version, only one wins. */
  write(files: readonly Contents[]): Promise<Version[]> {
    return this.inTurn(() => this.replaceAll(files))
  }

  /** A file that was once about actors still counts while someone's typing has broken it. */
  private counts(path: string, bytes: Uint8Array): boolean {
    return Boolean(this.seen.get(path)?.version) || kindOf(path, bytes) !== 'other'
  }

  private async versionAt(path: string): Promise<string | null> {
    const file = join(this.root, path)
    const { ino, size, mtimeNs, ctimeNs } = await lstat(file, { bigint: true })
    const stamp = [ino, size, mtimeNs, ctimeNs].join()
    const known = this.seen.get(path)
    if (known?.stamp === stamp) return known.version
    const bytes = await this.bytesAt(file, path)
    const version = bytes && this.counts(path, bytes) ? versionOf(bytes) : null
    this.seen.set(path, { stamp, version })
    return version
  }

  private async locate(path: string): Promise<string> {
    const names = path.split('/')
    const file = join(this.root, ...names)
    const isPlain = names.every((name) => name !== '' && !isSkipped(name) && !UNSAFE.test(name))
    const parent = isPlain && (await realpath(dirname(file)).catch(() => null))
    if (parent !== dirname(file) || !mayBeActorFile(path)) {
      throw new Refusal(403, `${path}: This isn't an actor file inside the folder.`)
    }
    return file
  }

  private async bytesAt(file: string, path: string): Promise<Buffer | null> {
    const stats = await lstat(file).catch(unlessMissing)
    if (!stats) return null
    if (!stats.isFile()) throw new Refusal(403, `${path}: This is a link, or not an ordinary file.`)
    if (stats.size > MOST_BYTES) throw new Refusal(413, `${path}: This is over the limit of ${MOST_BYTES} bytes.`)
    return readFile(file, { flag: constants.O_RDONLY | constants.O_NOFOLLOW })
  }

  private async checkUnchanged(file: string, { path, version }: Version): Promise<void> {
    const bytes = await this.bytesAt(file, path)
    if (bytes && !this.counts(path, bytes)) throw new Refusal(403, `${path}: Another kind of file has this name.`)
    if ((bytes ? versionOf(bytes) : ABSENT) !== version) {
      throw new Refusal(409, `${path}: This changed on disk, so nothing was saved.`)
    }
  }

  /** Every file is written beside its target and checked before the first is renamed over its target. */
  private async replaceAll(files: readonly Contents[]): Promise<Version[]> {
    const staged: { file: string; temporary: string; contents: Contents; version: string }[] = []
    let path = ''
    try {
      for (const contents of files) {
        path = contents.path
        const file = await this.locate(path)
        const bytes = Buffer.from(contents.base64, 'base64')
        if (bytes.length > MOST_BYTES) throw new Refusal(413, `${path}: This is over the limit of ${MOST_BYTES} bytes.`)
        if (kindOf(path, bytes) !== 'editable')
          throw new Refusal(403, `${path}: Only templates and layouts can be saved.`)
        if (staged.some((other) => other.file === file)) throw new Refusal(400, `${path}: This is given twice.`)
        const temporary = join(dirname(file), `.${basename(file).slice(0, 100)}.${randomUUID()}`)
        staged.push({ file, temporary, contents, version: versionOf(bytes) })
        await stage(temporary, file, bytes)
      }
      for (const { file, contents } of staged) await this.checkUnchanged(file, contents)
      // Windows refuses a rename for a moment while a virus scanner or an indexer has the file open.
      for (const { file, temporary } of staged) await stubborn.retry.rename({ timeout: 5000 })(temporary, file)
      return staged.map(({ contents, version }) => ({ path: contents.path, version }))
    } catch (error) {
      await Promise.all(staged.map(({ temporary }) => rm(temporary, { force: true })))
      const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1]
      throw cause ? new Refusal(500, `${path}: This can't be written: ${cause}.`) : error
    }
  }
}

/** Keeps the target's permissions, and respects them: version control marks a file that isn't checked out read-only. */
async function stage(temporary: string, target: string, bytes: Uint8Array): Promise<void> {
  const existing = await lstat(target).catch(unlessMissing)
  const mode = existing?.isFile() ? existing.mode : undefined
  if (mode) await access(target, constants.W_OK)
  await writeFile(temporary, bytes, { flag: 'wx', mode, flush: true })
  // The umask has narrowed the mode.
  if (mode) await chmod(temporary, mode)
}
