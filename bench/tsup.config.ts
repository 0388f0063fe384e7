import { defineConfig } from 'tsup'

// The packages stay outside this bundle, so they are measured as built.
export default defineConfig({
  entry: ['src/main.ts', 'src/contender.ts'],
  format: 'esm',
  target: 'node20',
  clean: true,
  silent: true,
})
