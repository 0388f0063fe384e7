export type { RegionSetup, ServeOptions, WorldServer } from './server/options'
export { serve } from './server/serve'
