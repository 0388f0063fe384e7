export type { RegionSetup, ServeOptions, WorldServer } from './options'
