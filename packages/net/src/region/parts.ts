import type { Server } from '../host/server'
import type { Mirror } from '../mirror/mirror'
import type { Basis } from '../wire/basis'
import type { Chart } from './chart'
import type { Mail } from './mail'
import type { Pages } from './pages'
import type { Parcels } from './parcels'
import type { RegionMetrics } from './region'
import type { Shelf } from './shelf'

/** What the rest of a region is built on. */
export interface Parts {
  readonly basis: Basis
  readonly server: Server<RegionMetrics>
  readonly shelf: Shelf
  readonly chart: Chart
  readonly mail: Mail
  readonly mirror: Mirror
  readonly parcels: Parcels
  readonly pages: Pages
}
