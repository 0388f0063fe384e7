// Silence means "as generated", so a replica that is told things in the wrong order shows the dead again for a moment.
import type { Replica } from '@farfield/net'
import { gapOf } from './views'
import type { World } from './world'

const SECONDS_OF_CROSSING = 1
/** A region that is cut off may never hear of a death, and a replica takes its word in the end. */
const SECONDS_OF_DOUBT = 4

export class Graves {
  /** By player: the leaves that he has heard die, since any region last went back to its store, and until when they must stay away. */
  private readonly heard = new Map<string, Map<number, number>>()

  private readonly regions = new Map<string, string | null>()
  private readonly crossedAt = new Map<string, number>()

  constructor(private readonly world: World) {
    world.network.onEvent((event) => {
      for (const leaves of event === 'opened' ? this.heard.values() : []) leaves.clear()
    })
  }

  watch(id: string, replica: Replica): void {
    const { world } = this
    const leaves = new Map<number, number>()
    this.heard.set(id, leaves)
    replica.onDeath(({ reference, kind }) => {
      const address = replica.population.textOf(reference)
      // Whoever is behind a wall is shown as he was generated, and whoever is forgotten lives again.
      const isForGood = !world.setup.when && !kind.forget
      // Frames from the region that he has left are still being applied.
      const hasJustCrossed = replica.time < (this.crossedAt.get(id) ?? 0) + SECONDS_OF_CROSSING
      if (!isForGood || hasJustCrossed || !world.processes.some(({ journal }) => journal.died.includes(address))) return
      world.referee.meet('convergence', 'a player heard of a death')
      leaves.set(reference, Number.POSITIVE_INFINITY)
    })
  }

  check(): void {
    const { network, referee, setup } = this.world
    for (const [id, replica] of Object.entries(network.replicas)) {
      const hasCrossed = this.regions.get(id) !== replica.region
      if (hasCrossed) this.crossedAt.set(id, replica.time)
      this.regions.set(id, replica.region)
      const heard = this.heard.get(id) ?? new Map<number, number>()
      for (const [reference, until] of heard) {
        if (hasCrossed) heard.set(reference, Math.min(until, replica.time + SECONDS_OF_DOUBT))
        if (replica.time > until) continue
        const leaf = replica.inspect(reference)
        if (!leaf || gapOf(leaf.position, replica.motion) > setup.range) continue
        const thing = `${leaf.kind.name} ${replica.population.textOf(reference)} on the replica of ${id}`
        referee.fail('convergence', thing, 'it shows again after its death')
      }
    }
  }
}
