import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { serveEditor } from '@farfield/devtools/node'

/** Serves `level`, a folder inside a fresh one. Paths are from `level`. The page comes from the built packages. */
export async function serveFiles(context, files, port) {
  const outer = mkdtempSync(join(tmpdir(), 'farfield-edit-'))
  const pathOf = (name) => join(outer, 'level', name)
  function write(name, content) {
    mkdirSync(dirname(pathOf(name)), { recursive: true })
    writeFileSync(pathOf(name), content)
  }
  for (const entry of Object.entries(files)) write(...entry)
  let server = await serveEditor({ folder: pathOf(''), port })
  const { url } = server
  async function close() {
    await server?.close()
    server = undefined
  }
  /** Stops it, and once `meanwhile` is done starts it as a user would, with no port. */
  async function restart(meanwhile) {
    await close()
    await meanwhile(Number(new URL(url).port))
    server = await serveEditor({ folder: pathOf('') })
  }
  context.onTestFinished(async () => {
    await close()
    rmSync(outer, { recursive: true })
  })
  const snapshot = () =>
    readdirSync(outer, { recursive: true, withFileTypes: true })
      .map((entry) => [join(entry.parentPath, entry.name), entry.isFile()])
      .map(([path, isFile]) => `${path} ${isFile ? readFileSync(path, 'utf8') : ''}`)
      .sort()
  return { url, close, restart, pathOf, write, snapshot, read: (name) => readFileSync(pathOf(name), 'utf8') }
}
