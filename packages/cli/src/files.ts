import { createReadStream } from 'node:fs'
import { access, constants, rename, rm, stat, writeFile } from 'node:fs/promises'
import { dirname } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { getSystemErrorMap } from 'node:util'
import { FarfieldError } from '@farfield/base'

function causeOf(error: NodeJS.ErrnoException): string {
  return error.code === 'EISDIR' ? 'it is a folder' : (getSystemErrorMap().get(error.errno ?? 0)?.[1] ?? error.message)
}

function refuseWrite(file: string, cause: string): never {
  throw new FarfieldError(`${file}: This can't be written: ${cause}.`)
}

/** Finds what would stop a write, before any long work is done for it. */
export async function checkWritable(file: string, input: string): Promise<void> {
  const [existing, source] = await Promise.all([file, input].map((path) => stat(path).catch(() => null)))
  if (existing && !existing.isFile()) refuseWrite(file, 'it is not an ordinary file')
  if (existing && existing.ino === source?.ino && existing.dev === source.dev) refuseWrite(file, 'it is the input')
  await access(dirname(file), constants.W_OK).catch((error) => refuseWrite(file, causeOf(error)))
}

/** Replaces the file whole or not at all. */
export async function writeBytes(file: string, bytes: Uint8Array): Promise<void> {
  const temporary = `${file}.${process.pid}.tmp`
  try {
    await writeFile(temporary, bytes)
    await rename(temporary, file)
  } catch (error) {
    await rm(temporary, { force: true })
    refuseWrite(file, causeOf(error as NodeJS.ErrnoException))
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

/** Reads UTF-8, without its byte order mark. */
export async function readText(file: string, maxBytes: number): Promise<string> {
  const bytes = await readBytes(file, maxBytes)
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes)
  } catch {
    const lines = new TextDecoder().decode(bytes).split('\uFFFD', 1)[0].split('\n')
    const column = lines[lines.length - 1].length + 1
    throw new FarfieldError(`${file}:${lines.length}:${column}: This isn't UTF-8 text. Save it as UTF-8.`)
  }
}
