import fc from 'fast-check'

fc.configureGlobal({ seed: Number(process.env.FARFIELD_SEED ?? 1) })
