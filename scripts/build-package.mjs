// Builds the package in the current folder. Declarations are slow to make and not needed to run, so they are apart.
import { bundleCode, bundleTypes } from './bundle.mjs'
import { entriesOf } from './packages.mjs'

const { modules, commands } = entriesOf(process.cwd())
await (process.argv.includes('--types') ? bundleTypes(modules) : bundleCode({ ...modules, ...commands }))
