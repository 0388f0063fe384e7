// Rapier computes in f32, which is right to a tenth of a millimetre at 1 km, and only to 6 cm at 1,000 km. So along each
// axis, the stretches of the world in which something can move are laid end to end around 0, and the rest is left out.

export type Stretch = [low: number, high: number]

/** A stretch reaches at least this far past whatever can move in it, and its ends are multiples of this. */
const MARGIN = 256
/** A shorter gap is kept. Shifts are multiples of this, so a world within half of it keeps its own coordinates. */
const GAP = 1024

function merge(stretches: readonly Stretch[], gap: number): Stretch[] {
  const merged: Stretch[] = []
  for (const [low, high] of [...stretches].sort((a, b) => a[0] - b[0])) {
    const last = merged.at(-1)
    if (last && low <= last[1] + gap) last[1] = Math.max(last[1], high)
    else merged.push([low, high])
  }
  return merged
}

const around = (centre: number, radius: number): Stretch => [
  MARGIN * Math.floor((centre - radius) / MARGIN),
  MARGIN * Math.ceil((centre + radius) / MARGIN),
]

export class Axis {
  constructor(
    /** Where things may move before the axis must be laid out again. */
    public zones: Stretch[] = [],
    /** The zones, with the fixed things that reach into them, and what each is shifted by. The outer two have no end. */
    public spans: [low: number, high: number, shift: number][] = [[0, 0, 0]],
  ) {}

  /** A point that was left out goes to where its gap was closed. */
  toLocal(value: number): number {
    const { spans } = this
    let i = 0
    while (i < spans.length - 1 && value > spans[i][1]) i++
    return (i > 0 ? Math.max(value, spans[i][0]) : value) - spans[i][2]
  }

  toWorld(local: number): number {
    const { spans } = this
    let i = 0
    while (i < spans.length - 1 && local > spans[i][1] - spans[i][2]) i++
    return local + spans[i][2]
  }

  hasRoomAt(centre: number, radius: number): boolean {
    const room = radius + MARGIN / 2
    return this.zones.some(([low, high]) => centre - room >= low && centre + room <= high)
  }

  reachesZone(centre: number, radius: number): boolean {
    return this.zones.some(([low, high]) => centre + radius >= low && centre - radius <= high)
  }

  /** Whether none of it was left out. */
  keeps(centre: number, radius: number): boolean {
    const last = this.spans.length - 1
    return this.spans.some(
      ([low, high], i) => (i === 0 || centre - radius >= low) && (i === last || centre + radius <= high),
    )
  }

  /** Each is a centre and a radius. */
  setZones(movers: readonly [number, number][]): void {
    this.zones = merge(
      movers.map(([centre, radius]) => around(centre, radius + MARGIN)),
      0,
    )
  }

  setSpans(fixed: readonly [number, number][], middle: number): void {
    const stretches = merge([...this.zones, ...fixed.map(([centre, radius]) => around(centre, radius))], GAP)
    let shift = 0
    this.spans = stretches.map(([low, high], i) => {
      if (i > 0) shift += GAP * Math.floor((low - stretches[i - 1][1]) / GAP)
      return [low, high, shift]
    })
    const toMiddle = GAP * Math.round(this.toLocal(middle) / GAP)
    for (const span of this.spans) span[2] += toMiddle
  }
}
