import { defineConfig } from 'tsup'

// The packages stay outside this bundle, so the headless runner uses them as built.
export default defineConfig({
  entry: {
    headless: 'headless/main.ts',
    'calibrate-base-defender': 'base-defender/calibrate.ts',
    'frontier-server': 'frontier/online/server.ts',
    'frontier-bots': 'frontier/online/bots.ts',
  },
  format: 'esm',
  target: 'node20',
  clean: true,
  silent: true,
})
