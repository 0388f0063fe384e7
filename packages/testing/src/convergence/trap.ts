// Follows a hand-over by its regions' counts and commits, and crashes one of them at a chosen stage of it.
import type { Network, NetworkEvent } from '../net/network'

export const STAGES = [
  'the sender crashes before its commit',
  'the sender crashes after its commit',
  'the sender crashes while it is in flight',
  'the other regions crash while it is in flight',
  'the receiver crashes before its commit',
  'the receiver crashes after its commit',
  'the sender crashes before the receipt lands',
] as const

export type Stage = (typeof STAGES)[number]

type Role = 'sender' | 'receiver'

/** What happens in a hand-over, in order. `stepped` is the step in which the region's count rises. */
const COURSE: readonly (readonly [Role, NetworkEvent])[] = (['sender', 'receiver'] as const).flatMap((role) =>
  (['stepped', 'committing', 'durable', 'committed'] as const).map((event) => [role, event] as const),
)

/** For each stage: how far along that course it is, and who crashes. */
const AIMS: readonly (readonly [number, Role | 'others'])[] = [
  [0, 'sender'],
  [2, 'sender'],
  [3, 'sender'],
  [3, 'others'],
  [4, 'receiver'],
  [6, 'receiver'],
  [7, 'sender'],
]

export class Trap {
  private stage: Stage | null = null
  private reached = 0
  private readonly cast = { sender: '', receiver: '' }
  private readonly counts = new Map<string, Record<Role, number>>()

  constructor(
    private readonly network: Network,
    private readonly spring: (regions: string[], stage: Stage) => void,
  ) {
    network.onEvent((event, region) => this.hear(event, region))
  }

  set(stage: Stage | null): void {
    this.stage = stage
    this.reached = 0
  }

  private hear(event: NetworkEvent, region: string): void {
    const { network, cast, stage } = this
    const before = this.counts.get(region) ?? { sender: 0, receiver: 0 }
    const { handedOver = 0, takenOver = 0, returned = 0 } = network.regions[region]?.metrics ?? {}
    const counts = { sender: handedOver, receiver: takenOver + returned }
    if (event === 'stepped' || event === 'opened') this.counts.set(region, counts)
    if (event === 'crashed') this.reached = 0
    const [role, awaited] = COURSE[this.reached]
    if (!stage || event !== awaited) return
    if (event === 'stepped' && counts[role] > before[role]) cast[role] = region
    else if (event === 'stepped' || region !== cast[role]) return
    const [aim, victim] = AIMS[STAGES.indexOf(stage)]
    if (this.reached++ < aim) return
    this.set(null)
    const up = Object.keys(network.regions)
    this.spring(
      up.filter((name) => (victim === 'others' ? name !== cast.sender : name === cast[victim])),
      stage,
    )
  }
}
