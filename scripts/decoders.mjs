// Turns `import … from 'decoder:draco'` into one module that holds an Emscripten decoder and its WebAssembly. As published,
// each decoder requires `fs` and fetches a file, so that every user would have to set up a bundler and a server for it.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { root } from './packages.mjs'

/** @type {Record<string, { credit: string, glue: string, wasm: string }>} */
const DECODERS = {
  'decoder:draco': {
    credit: 'Draco, copyright The Draco Authors',
    glue: 'draco3dgltf/draco_decoder_gltf_nodejs.js',
    wasm: 'draco3dgltf/draco_decoder_gltf.wasm',
  },
  'decoder:basis': {
    credit: 'Basis Universal, copyright Binomial LLC',
    glue: 'three/examples/jsm/libs/basis/basis_transcoder.js',
    wasm: 'three/examples/jsm/libs/basis/basis_transcoder.wasm',
  },
}

export const DECODER_IMPORT = /^decoder:(draco|basis)$/

/** @type {(specifier: string) => string} */
export function embedDecoder(specifier) {
  const { credit, glue, wasm } = DECODERS[specifier]
  return `/*! ${credit}. Licensed under the Apache License 2.0: https://www.apache.org/licenses/LICENSE-2.0 */
const host = {}
;(function (module, exports, require, process, __dirname) {
${readFileSync(join(root, 'node_modules', glue), 'utf8')}
})(host, {}, () => ({}), { argv: [] }, '')
export const start = host.exports
export const base64 = '${readFileSync(join(root, 'node_modules', wasm), 'base64')}'
`
}
