// Builds the package in the current folder.
import { bundle } from './bundle.mjs'
import { entriesOf } from './packages.mjs'

await bundle(entriesOf(process.cwd()))
