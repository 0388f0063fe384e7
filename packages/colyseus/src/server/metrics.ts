import type { RegionMetrics } from '@farfield/net'
import { Counter, Gauge, Histogram, Registry } from 'prom-client'

type Table = Partial<Record<keyof RegionMetrics, [name: string, help: string]>>

const GAUGES: Table = {
  players: ['players', 'Players in the region.'],
  lag: ['lag_seconds', 'How far the region is behind its clock.'],
  unsaved: ['unsaved_seconds', 'The play that a crash would lose.'],
  outbox: ['outbox_letters', 'Letters that wait for another region to acknowledge them.'],
  ghosts: ['ghosts', "Copies of other regions' things."],
}

const COUNTERS: Table = {
  steps: ['steps', 'Fixed steps.'],
  bytesSent: ['sent_bytes', 'Bytes sent to players.'],
  bytesReceived: ['received_bytes', 'Bytes received from players.'],
  bytesPosted: ['posted_bytes', 'Bytes to and from other regions.'],
  handedOver: ['handed_over', 'Things handed to other regions.'],
  takenOver: ['taken_over', 'Things that other regions handed over.'],
  returned: ['returned', 'Things that other regions refused.'],
  forwarded: ['forwarded', 'Effects and actions sent on to their owners.'],
  commits: ['commits', 'Commits to the store.'],
  chunksWritten: ['written_chunks', 'Chunks written to the store.'],
  refusedClients: ['refused_clients', 'Connections that the region closed for what they sent or failed to read.'],
  refusedActions: ['refused_actions', 'Actions that were turned down.'],
}

export interface Metrics {
  readonly registry: Registry
  readonly tickSeconds: Histogram<'region'>
  readonly refusedSockets: Counter<'region'>
}

/** The regions' own totals are read at each scrape. */
export function createMetrics(regions: ReadonlyMap<string, { readonly metrics: Readonly<RegionMetrics> }>): Metrics {
  const registry = new Registry()
  const shared = { registers: [registry], labelNames: ['region'] as const }
  for (const [Metric, table, suffix] of [
    [Gauge, GAUGES, ''],
    [Counter, COUNTERS, '_total'],
  ] as const) {
    for (const [key, [name, help]] of Object.entries(table)) {
      const metric: Gauge | Counter = new Metric({
        ...shared,
        name: `farfield_${name}${suffix}`,
        help,
        collect() {
          metric.reset()
          for (const [region, { metrics }] of regions) metric.inc({ region }, metrics[key as keyof RegionMetrics])
        },
      })
    }
  }
  return {
    registry,
    tickSeconds: new Histogram({
      ...shared,
      name: 'farfield_tick_seconds',
      help: 'The time that one tick takes, with its feeds.',
      buckets: [0.001, 0.002, 0.005, 0.01, 0.02, 0.035, 0.05, 0.1, 0.25, 1],
    }),
    refusedSockets: new Counter({
      ...shared,
      name: 'farfield_refused_sockets_total',
      help: 'Sockets that the room dropped for a foreign message or a full buffer.',
    }),
  }
}
