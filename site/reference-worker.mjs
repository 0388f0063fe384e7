import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { workerData as folder } from 'node:worker_threads'
import { writeReference } from './typedoc.mjs'

const exports = await writeReference(join(folder, 'pages'), { manual: '../' })
writeFileSync(join(folder, 'exports.json'), JSON.stringify(exports))
