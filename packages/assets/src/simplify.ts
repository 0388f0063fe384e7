export { buildChain, type ChainOptions } from './simplify/build-chain'
