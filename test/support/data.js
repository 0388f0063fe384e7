import { readFileSync } from 'node:fs'
import { join } from 'node:path'

/** Reads a file of outside data, or skips the test that `context` belongs to. */
export function readData(context, path) {
  const folder = process.env.FARFIELD_DATA
  context.skip(!folder, 'these tests need outside data. Set FARFIELD_DATA to its folder.')
  return readFileSync(join(folder, path), 'utf8')
}
