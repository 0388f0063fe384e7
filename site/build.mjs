// Builds the examples, the manual and the reference into one folder, which any static host can serve under any path.
import { cpSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { build } from 'vitepress'
import { buildExamples } from '../scripts/examples-site.mjs'
import { root } from '../scripts/packages.mjs'

process.env.NODE_ENV = 'production'
const outDir = join(root, 'site/dist')
// `npm test` has built the examples already, and passes their folder.
const { examples } = parseArgs({ options: { examples: { type: 'string' } } }).values
rmSync(outDir, { recursive: true, force: true })
if (examples) cpSync(examples, outDir, { recursive: true })
else await buildExamples({ outDir })
await build(join(root, 'site'), { outDir: join(outDir, 'manual') })
writeFileSync(
  join(outDir, 'index.html'),
  `<!doctype html>
<html lang="en">
<title>Farfield</title>
<link rel="icon" href="data:,">
<meta http-equiv="refresh" content="0; url=manual/">
<a href="manual/">The manual</a>
</html>
`,
)
console.log('The site is in site/dist.')
