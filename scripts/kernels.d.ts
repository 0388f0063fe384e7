/** An AssemblyScript file, compiled by scripts/kernels.mjs and embedded as base64. */
declare module '*.as?wasm' {
  const base64: string
  export default base64
}
