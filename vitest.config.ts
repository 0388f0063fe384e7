import { join } from 'node:path'
import { defineConfig } from 'vitest/config'
import { viteKernels } from './scripts/kernels.mjs'
import { root, sourcesByImport } from './scripts/packages.mjs'

export default defineConfig({
  plugins: [viteKernels],
  resolve: {
    alias: Object.entries(sourcesByImport()).map(([name, file]) => ({ find: RegExp(`^${name}$`), replacement: file })),
  },
  test: {
    include: ['**/test/**/*.test.{js,ts}'],
    setupFiles: [join(root, 'test/support/seed.js')],
    reporters: ['default', join(root, 'test/support/skip-reporter.js')],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
  },
})
