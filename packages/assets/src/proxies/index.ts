export { bakeProxies, type Proxies, type ProxyOptions } from './bake'
export type { ProxyKind } from './kind'
