// Real server processes, and players in this one.
import { fork } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { build } from 'esbuild'
import { esbuildKernels } from '../../../scripts/kernels.mjs'
import { root, sourcesByImport } from '../../../scripts/packages.mjs'

/** Bundles a file of this package with the packages' source, where Node can find the other libraries. */
export async function bundle(path) {
  const outfile = join(root, 'packages/colyseus/node_modules/.bundles', path)
  await build({
    entryPoints: [join(root, 'packages/colyseus', path)],
    outfile: `${outfile}.mjs`,
    bundle: true,
    format: 'esm',
    platform: 'node',
    external: ['@colyseus/*', 'express', 'pg', 'prom-client'],
    alias: sourcesByImport(),
    plugins: [esbuildKernels],
  })
  return `${outfile}.mjs`
}

/** Starts a bundled child at once. Its `ready` gives its URL, and `onNews` hears what it sends unasked. */
export function forkServer(file, options, onNews) {
  const child = fork(file, [JSON.stringify(options)], { execArgv: [] })
  const calls = new Map()
  const answerTo = (id) => new Promise((resolve, reject) => calls.set(id, { resolve, reject }))
  const ended = once(child, 'close').then(([status]) => {
    for (const { reject } of calls.values()) reject(new Error(`The server ended with status ${status}.`))
    return status
  })
  child.on('message', ({ id, result, error, news }) => {
    if (news) onNews?.(news)
    else if (error) calls.get(id)?.reject(new Error(error))
    else calls.get(id)?.resolve(result)
    calls.delete(id)
  })
  let lastId = 0
  return {
    ready: answerTo(0),
    ended,
    ask(method, ...args) {
      const id = ++lastId
      const answer = answerTo(id)
      child.send({ id, method, args }, (error) => error && calls.get(id)?.reject(error))
      return answer
    },
    signal: (name) => child.kill(name),
    /** Returns its exit status. */
    end(signal = 'SIGKILL') {
      child.kill(signal)
      return ended
    },
  }
}
