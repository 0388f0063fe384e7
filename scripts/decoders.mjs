// Turns `import … from 'decoder:draco'` into one module that holds an Emscripten decoder and its WebAssembly. As published,
// each decoder requires `fs` and fetches a file, so that every user would have to set up a bundler and a server for it.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { root } from './packages.mjs'

/** @type {Record<string, { credit: string, glue: string, wasm: string, adapt?: (glue: string) => string }>} */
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
  'decoder:webp': {
    credit: 'libwebp, under the BSD 3-Clause License, as built for Squoosh. Both are copyright Google Inc',
    glue: '@jsquash/webp/codec/dec/webp_dec.js',
    wasm: '@jsquash/webp/codec/dec/webp_dec.wasm',
    // This one is an ES module. It gives an ImageData, which Node lacks, so it gets globals of its own.
    adapt: (glue) =>
      `const globalThis = { Uint8ClampedArray, ImageData: class { constructor(data, width, height) { Object.assign(this, { data, width, height }) } } }
${glue.replaceAll('import.meta.url', '__dirname').replace('export default', 'module.exports =')}`,
  },
}

export const DECODER_IMPORT = /^decoder:(draco|basis|webp)$/

/** @type {(specifier: string) => string} */
export function embedDecoder(specifier) {
  const { credit, glue, wasm, adapt = String } = DECODERS[specifier]
  return `/*! ${credit}. Licensed under the Apache License 2.0: https://www.apache.org/licenses/LICENSE-2.0 */
const host = {}
;(function (module, exports, require, process, __dirname) {
${adapt(readFileSync(join(root, 'node_modules', glue), 'utf8'))}
})(host, {}, () => ({}), { argv: [] }, '')
export const start = host.exports
export const base64 = '${readFileSync(join(root, 'node_modules', wasm), 'base64')}'
`
}
