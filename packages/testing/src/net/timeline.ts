import { checkNumber, FarfieldError, finishHash, mixHash } from '@farfield/base'

/** Seconds, or the least and the most of them. */
export type Delay = number | readonly [least: number, most: number]

export function checkDelay(name: string, delay: Delay): void {
  const [least, most] = typeof delay === 'number' ? [delay, delay] : delay
  checkNumber(`The ${name}`, least, 0)
  if (!(checkNumber(`The ${name}`, most, 0) >= least))
    throw new FarfieldError(`The ${name} must be the least and then the most, but is [${least}, ${most}].`)
}

/** The network's time and its luck. Whatever is due in one tick happens in the order in which it was planned. */
export class Timeline {
  tick = 0
  private readonly planned = new Map<number, (() => void)[]>()
  private draws = 0

  constructor(
    private readonly seed: number,
    readonly hertz: number,
  ) {}

  /** From 0 up to 1. */
  draw(): number {
    return (finishHash(mixHash(mixHash(0, this.seed), this.draws++), 2) >>> 0) / 0x100000000
  }

  happens(chance: number): boolean {
    return chance > 0 && this.draw() < chance
  }

  tickAfter(delay: Delay): number {
    const seconds = typeof delay === 'number' ? delay : delay[0] + this.draw() * (delay[1] - delay[0])
    return this.tick + Math.round(seconds * this.hertz)
  }

  at(tick: number, run: () => void): void {
    const due = Math.max(tick, this.tick)
    const others = this.planned.get(due)
    if (others) others.push(run)
    else this.planned.set(due, [run])
  }

  /** The next thing that is due in this tick. */
  next(): (() => void) | undefined {
    const run = this.planned.get(this.tick)?.shift()
    if (!run) this.planned.delete(this.tick)
    return run
  }
}
