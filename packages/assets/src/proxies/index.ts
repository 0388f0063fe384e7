export { bakeProxies, type ProxyOptions } from './bake'
export type { Proxies } from './cache'
export { loadProxies, saveProxies } from './file'
export type { ProxyKind } from './kind'
