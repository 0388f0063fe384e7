/// <reference types="node" />
import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { type BuildFailure, type BuildOptions, build } from 'esbuild'
import { Refusal } from './refusal'

const GAME_MODULES = ['editor.ts', 'editor.js', 'editor.mjs']
const INLINED = ['.png', '.jpg', '.jpeg', '.webp', '.svg', '.glb', '.gltf', '.ffm', '.woff2', '.ogg', '.mp3', '.wav']

export interface Bundle {
  readonly js: string
  readonly css: string
}

export const gameModuleIn = (root: string): string | null =>
  GAME_MODULES.find((name) => existsSync(join(root, name))) ?? null

/** This code is built into both @farfield/devtools and the umbrella, and a package can resolve its own name. */
function pageModule(): string {
  const { resolve } = createRequire(import.meta.url)
  try {
    return resolve('@farfield/devtools/editor')
  } catch {
    return resolve('farfield/devtools/editor')
  }
}

async function bundle(options: BuildOptions): Promise<Bundle> {
  const { outputFiles = [] } = await build({
    ...options,
    bundle: true,
    write: false,
    format: 'esm',
    outfile: 'bundle.js',
    logLevel: 'silent',
    external: ['node:*'],
  }).catch((failure: BuildFailure) => {
    const lines = failure.errors?.map(({ text, location: at }) =>
      at ? `${at.file}:${at.line}:${at.column + 1}: ${text}` : text,
    )
    throw lines ? new Refusal(422, lines.join('\n')) : failure
  })
  const [js, css] = ['.js', '.css'].map((end) => outputFiles.find(({ path }) => path.endsWith(end))?.text ?? '')
  return { js, css }
}

export function bundlePage(): Promise<Bundle> {
  const file = pageModule()
  const contents = `import { openEditor } from ${JSON.stringify(file)}\nopenEditor()`
  return bundle({ stdin: { contents, resolveDir: dirname(file) } })
}

export function bundleGame(root: string): Promise<Bundle> {
  const name = gameModuleIn(root)
  if (!name) throw new Refusal(404, `This folder has no ${GAME_MODULES[0]}.`)
  return bundle({
    entryPoints: [`./${name}`],
    absWorkingDir: root,
    sourcemap: 'inline',
    loader: Object.fromEntries(INLINED.map((end) => [end, 'dataurl'])),
  })
}
