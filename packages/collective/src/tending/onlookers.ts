import type { Leaf } from '../definitions/leaf'
import type { Sphere } from '../definitions/pose'
import { Eye, Probe } from '../observer/eye'
import type { Observers } from '../observer/observers'

/** Eyes of its own, since the observers' are as of the last plan, and shut after a load. */
export class Onlookers {
  private readonly eyes: Eye[] = []
  private count = 0
  private readonly probe = new Probe()

  constructor(private readonly observers: Observers) {}

  look(): boolean {
    const { eyes } = this
    this.count = 0
    for (const { source, range } of this.observers.followViews()) {
      eyes[this.count] ??= new Eye()
      try {
        eyes[this.count].look(source, range)
        this.count++
      } catch {
        // The planner reports a broken view.
      }
    }
    return this.count > 0
  }

  notice(kind: Leaf, sphere: Sphere, margin = 0): boolean {
    const { probe, eyes } = this
    probe.x = sphere.x
    probe.y = sphere.y
    probe.z = sphere.z
    probe.radius = sphere.radius + margin
    probe.kind = kind
    probe.isHeld = true
    for (let i = 0; i < this.count; i++) {
      eyes[i].aim(probe)
      eyes[i].measure(probe)
      if (probe.isInView && probe.pixels > this.observers.tuning.notice) return true
    }
    return false
  }
}
