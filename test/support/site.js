import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { serveExamples } from '../../scripts/examples-site.mjs'

/** Serves the examples until the test ends, and returns their address. */
export async function serveSite(context) {
  const outDir = mkdtempSync(join(tmpdir(), 'farfield-site-'))
  context.onTestFinished(() => rmSync(outDir, { recursive: true }))
  const site = await serveExamples({ port: 0, outDir })
  context.onTestFinished(() => site.close())
  return site.url
}
