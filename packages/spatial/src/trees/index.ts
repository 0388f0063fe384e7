export { depthSieve, facingSieve, frustumSieve, insideSieve, openSieve, screenSizeSieve } from './sieves'
export { type AttributeTree, createAttributeTree, type NodeOptions, type Sieve, type Verdict } from './tree'
