import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { serveExamples } from '../../scripts/examples-site.mjs'

/** Serves the examples, or those named, until the test ends, and returns their address. */
export async function serveSite(context, names) {
  const outDir = mkdtempSync(join(tmpdir(), 'farfield-site-'))
  context.onTestFinished(() => rmSync(outDir, { recursive: true }))
  const site = await serveExamples({ port: 0, outDir, names })
  context.onTestFinished(() => site.close())
  return site.url
}
