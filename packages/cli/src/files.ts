import { createReadStream, existsSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { access, constants, rm, stat, writeFile } from 'node:fs/promises'
import { dirname, join, resolve } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { getSystemErrorMap } from 'node:util'
import { decodeSource } from '@farfield/actors/files'
import { FarfieldError } from '@farfield/base'
import stubborn from 'stubborn-fs'

function causeOf(error: NodeJS.ErrnoException): string {
  return error.code === 'EISDIR' ? 'it is a folder' : (getSystemErrorMap().get(error.errno ?? 0)?.[1] ?? error.message)
}

function refuseWrite(file: string, cause: string): never {
  throw new FarfieldError(`${file}: This can't be written: ${cause}.`)
}

/** Finds what would stop a write, before any long work is done for it. No input may be written over, by any name. */
export async function checkWritable(file: string, input: string, sideFiles: readonly string[] = []): Promise<void> {
  const find = (path: string) => stat(path, { bigint: true }).catch(() => null)
  const existing = await find(file)
  if (existing) {
    if (!existing.isFile()) refuseWrite(file, 'it is not an ordinary file')
    for (const path of [input, ...sideFiles]) {
      const source = await find(path)
      if (existing.ino === source?.ino && existing.dev === source.dev)
        refuseWrite(file, path === input ? 'it is the input' : `it is a side file of ${input}`)
    }
  }
  await access(dirname(file), constants.W_OK).catch((error) => refuseWrite(file, causeOf(error)))
}

/** Replaces each file whole or not at all, even if the power fails, and none until all are on the disk. */
export async function writeFiles(files: readonly [file: string, bytes: Uint8Array][]): Promise<void> {
  const temporaryOf = (file: string): string => `${file}.${process.pid}.tmp`
  const refusing = (file: string) => (error: NodeJS.ErrnoException) => refuseWrite(file, causeOf(error))
  try {
    for (const [file, bytes] of files) await writeFile(temporaryOf(file), bytes, { flush: true }).catch(refusing(file))
    // Windows refuses a rename while a virus scanner or an indexer has either file open.
    for (const [file] of files)
      await stubborn.retry.rename({ timeout: 5000 })(temporaryOf(file), file).catch(refusing(file))
  } catch (error) {
    await Promise.allSettled(files.map(([file]) => rm(temporaryOf(file), { force: true })))
    throw error
  }
}

export const writeBytes = (file: string, bytes: Uint8Array): Promise<void> => writeFiles([[file, bytes]])

/** The outermost of a path and its folders that doesn't exist. */
const firstMissing = (path: string): string => (existsSync(dirname(path)) ? path : firstMissing(dirname(path)))

/** Fills a new or empty folder, whole or not at all. An empty one stays the same folder, since a shell may be in it. */
export function writeFolder(folder: string, files: readonly [path: string, content: string | Uint8Array][]): void {
  if (folder === '') throw new FarfieldError("The folder's name is empty. Pass . for the current folder.")
  const whole = resolve(folder)
  const made = new Set<string>()
  // A listener holds Ctrl+C back until the writing is done.
  process.once('SIGINT', () => process.exit(130))
  try {
    if (existsSync(whole)) {
      if (!statSync(whole).isDirectory()) refuseWrite(folder, 'it is not a folder')
      const [entry] = readdirSync(whole)
      if (entry)
        throw new FarfieldError(`${folder}: This folder isn't empty: it has ${entry}. Name a new or empty one.`)
    }
    for (const [path, content] of files) {
      const file = join(whole, path)
      made.add(firstMissing(file))
      mkdirSync(dirname(file), { recursive: true })
      writeFileSync(file, content, { flag: 'wx' })
    }
  } catch (error) {
    if (error instanceof FarfieldError) throw error
    for (const path of made) if (existsSync(path)) rmSync(path, { recursive: true })
    refuseWrite(folder, causeOf(error as NodeJS.ErrnoException))
  }
}

/** Reads no more than the limit, so that a huge file or an endless pipe is refused quickly. */
export async function readBytes(file: string, maxBytes: number): Promise<Uint8Array> {
  const bytes = await buffer(createReadStream(file, { end: maxBytes })).catch((error) => {
    throw new FarfieldError(`${file}: This can't be read: ${causeOf(error)}.`)
  })
  if (bytes.length > maxBytes) throw new FarfieldError(`${file}:1:1: This is over the limit of ${maxBytes} bytes.`)
  return bytes
}

/** Reads text as an actor file's is read, so a byte order mark may name its encoding. */
export async function readText(file: string, maxBytes: number): Promise<string> {
  return decodeSource(file, await readBytes(file, maxBytes), ({ line, column }, cause) => {
    throw new FarfieldError(`${file}:${line}:${column}: ${cause}`)
  }).text
}
