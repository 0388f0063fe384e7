import { createReadStream } from 'node:fs'
import { buffer } from 'node:stream/consumers'
import { getSystemErrorMap } from 'node:util'
import { FarfieldError } from '@farfield/base'

/** Reads no more than the limit, so that a huge file or an endless pipe is refused quickly. */
export async function readBytes(file: string, maxBytes: number): Promise<Uint8Array> {
  const bytes = await buffer(createReadStream(file, { end: maxBytes })).catch((error: NodeJS.ErrnoException) => {
    const cause = getSystemErrorMap().get(error.errno ?? 0)?.[1] ?? error.message
    throw new FarfieldError(`${file}: This can't be read: ${error.code === 'EISDIR' ? 'it is a folder' : cause}.`)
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
