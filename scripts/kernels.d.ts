/** An AssemblyScript file, compiled by scripts/kernels.mjs and embedded as base64. */
declare module '*.as?wasm' {
  const base64: string
  export default base64
}

/** An Emscripten decoder and its WebAssembly, embedded by scripts/decoders.mjs. */
declare module 'decoder:*' {
  export function start(settings: object): Promise<unknown>
  export const base64: string
}
