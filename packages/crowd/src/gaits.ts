import { checkNumber } from '@farfield/base'
import { clipOf, type Rig } from '@farfield/base/rig'

/** Slowest first. */
export interface Gait {
  readonly clip: number
  readonly pace: number
  /** The pace from which it takes over from the one before. */
  readonly from: number
}

/** Usual names, with the pace of each in the model's heights a second. */
const USUAL: readonly (readonly [RegExp, number])[] = [
  [/idle|stand|survey/i, 0],
  [/walk/i, 0.8],
  [/run/i, 2.2],
]
const BAND = 1.1
/** Speeds go in steps, so that noise in a pace changes nothing, and two players see the same pose. */
const STEPS = 16

function guessPaces({ clips }: Rig, height: number): [string, number][] {
  // "Run" is likelier to be the plain gait than "Run_withSword".
  const names = clips.map(({ name }) => name).sort((a, b) => a.length - b.length)
  const found = USUAL.flatMap(([pattern, pace]): [string, number][] => {
    const name = names.find((each) => pattern.test(each))
    return name === undefined ? [] : [[name, pace * height]]
  })
  return found.length > 0 || clips.length === 0 ? found : [[clips[0].name, 0]]
}

export function gaitsOf(rig: Rig, height: number, given?: Readonly<Record<string, number>>): Gait[] {
  const gaits = (given ? Object.entries(given) : guessPaces(rig, height))
    .map(([name, pace]) => ({ clip: clipOf(rig, name), pace: checkNumber(`The pace of the gait "${name}"`, pace, 0) }))
    .sort((a, b) => a.pace - b.pace)
  if (gaits[0]?.pace !== 0) gaits.unshift({ clip: -1, pace: 0 })
  return gaits.map((gait, i) => ({
    ...gait,
    from: i === 0 ? 0 : Math.sqrt(gaits[i - 1].pace * gait.pace) || gait.pace / 8,
  }))
}

/** Chooses each figure's gait, and the speed at which its feet don't slide. */
export class Strides {
  readonly gait: Uint8Array
  readonly speed: Float32Array

  constructor(capacity: number) {
    this.gait = new Uint8Array(capacity)
    this.speed = new Float32Array(capacity)
  }

  /** A figure twice the size takes strides twice as long. */
  choose(id: number, gaits: readonly Gait[], figure: { pace: number; scale: number }, isNew: boolean): void {
    const pace = figure.pace / Math.max(Math.abs(figure.scale), 1e-9)
    const band = isNew ? 1 : BAND
    const last = isNew ? -1 : this.gait[id]
    let gait = Math.max(0, Math.min(last, gaits.length - 1))
    while (gait + 1 < gaits.length && pace > gaits[gait + 1].from * band) gait++
    while (gait > 0 && pace * band < gaits[gait].from) gait--
    const steps = STEPS * (gaits[gait].pace > 0 ? Math.min(4, pace / gaits[gait].pace) : 1)
    if (gait !== last || Math.abs(steps - this.speed[id] * STEPS) > 0.75) this.speed[id] = Math.round(steps) / STEPS
    this.gait[id] = gait
  }
}
