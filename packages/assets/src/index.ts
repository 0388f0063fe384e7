export { loadChain } from './baked/load-chain'
export { saveChain } from './baked/save-chain'
