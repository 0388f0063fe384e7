import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { createReports, reportFileOf } from './api-report.mjs'

for (const [name, report] of Object.entries(createReports())) {
  mkdirSync(dirname(reportFileOf(name)), { recursive: true })
  writeFileSync(reportFileOf(name), report)
}
