import { defineConfig } from 'tsup'

export default defineConfig([
  // The packages stay outside this bundle, so they are measured as built.
  {
    entry: ['src/main.ts', 'src/contender.ts', 'src/served-clients.ts'],
    format: 'esm',
    target: 'node20',
    silent: true,
  },
  {
    entry: ['src/render-page.ts', 'src/crowd-page.ts'],
    format: 'iife',
    globalName: 'bench',
    platform: 'browser',
    silent: true,
  },
])
