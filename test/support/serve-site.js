import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { serveExamples } from '../../scripts/examples-site.mjs'

/** Builds the examples, or those named, in a folder that `close` removes. */
export async function serveSite(names) {
  const outDir = mkdtempSync(join(tmpdir(), 'farfield-site-'))
  const remove = () => rmSync(outDir, { recursive: true })
  try {
    const { url, close } = await serveExamples({ port: 0, outDir, names })
    return { url, outDir, close: () => close().finally(remove) }
  } catch (error) {
    remove()
    throw error
  }
}

/** As a global set-up, it gives every test of a run the same site. */
export async function setup(project) {
  const { url, outDir, close } = await serveSite()
  project.provide('site', url)
  project.provide('builtExamples', outDir)
  return close
}
