import { join } from 'node:path'
import { root } from '../scripts/packages.mjs'
import { writeReference } from './typedoc.mjs'

await writeReference(join(root, 'docs/api'))
console.log('Open docs/api/index.html')
