/// <reference types="node" />
import { readFile, stat } from 'node:fs/promises'
import { dirname, join, resolve } from 'node:path'
import { getSystemErrorMap } from 'node:util'
import { FarfieldError } from '@farfield/base'
import { type LevelWalls, readWalls } from '../level/read-walls'
import { MAX_BYTES } from './limits'
import type { ReadModelOptions } from './open-scene'
import { type Model, readModel } from './read-model'

function refuseRead(file: string, cause: string): never {
  throw new FarfieldError(`${file}: This can't be read: ${cause}.`)
}

/** Looks before it reads, so that a huge file or an endless device is refused quickly. */
async function readIfThere(file: string): Promise<Uint8Array | undefined> {
  try {
    const found = await stat(file)
    if (!found.isFile()) refuseRead(file, found.isDirectory() ? 'it is a folder' : 'it is not an ordinary file')
    if (found.size > MAX_BYTES) refuseRead(file, `it is over the limit of ${MAX_BYTES} bytes`)
    const { buffer, byteOffset, length } = await readFile(file)
    return new Uint8Array(buffer, byteOffset, length)
  } catch (error) {
    if (error instanceof FarfieldError) throw error
    const { code, errno = 0, message } = error as NodeJS.ErrnoException
    return code === 'ENOENT' ? undefined : refuseRead(file, getSystemErrorMap().get(errno)?.[1] ?? message)
  }
}

type WithFiles<T> = T & {
  /** The absolute paths of the file and of every side file that it names, so that a tool can spare or watch them. */
  readonly files: readonly string[]
}

async function readWith<T>(
  read: (bytes: Uint8Array, options: ReadModelOptions) => Promise<T>,
  file: string,
): Promise<WithFiles<T>> {
  const bytes = (await readIfThere(file)) ?? refuseRead(file, 'no such file or directory')
  const files = new Set([resolve(file)])
  const result = await read(bytes, {
    file,
    sideFiles: (path) => readIfThere(join(dirname(file), path)),
    onSideFile: (path) => files.add(resolve(dirname(file), path)),
  })
  return { ...result, files: [...files] }
}

/** `readModel` for a file on disk, whose side files are found from its folder. */
export const readModelFile = (file: string): Promise<WithFiles<Model>> => readWith(readModel, file)

/** `readWalls` for a file on disk, likewise. */
export const readWallsFile = (file: string): Promise<WithFiles<LevelWalls>> => readWith(readWalls, file)
