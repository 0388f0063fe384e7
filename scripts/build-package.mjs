// Builds the code of the package in the current folder.
import { bundleCode } from './bundle.mjs'
import { entriesOf } from './packages.mjs'

const { modules, commands } = entriesOf(process.cwd())
await bundleCode({ ...modules, ...commands })
