// The smallest game there is: one thing on a ladder, whose axes the player moves by hand.
import { createSingleLevel, type Ladder } from '@farfield/lod'
import fc from 'fast-check'
import { between } from './between'
import type { Moment } from './story'

type Command = { axis: string; jump: number } | { axis: string; sweep: number } | { axis: string; jitter: number }

/** The values at which something happens on each axis: the edges and middles of bands, and the ends of weights. */
function marksOf(rule: Ladder['rule']): [string, number][] {
  if ('branches' in rule) return rule.branches.flatMap(marksOf)
  const edges = rule.thresholds.flatMap(({ enter, exit }) => [enter, (enter + exit) / 2, exit])
  const { axis } = rule
  if (typeof axis === 'string') return edges.map((edge) => [axis, edge])
  // Where this axis alone would bring the score to an edge.
  return axis.flatMap(({ axis, weight, from, to }) =>
    [0, 1, ...edges.map((edge) => edge / weight).filter((share) => share > 0 && share < 1)].map(
      (share): [string, number] => [axis, from + (to - from) * share],
    ),
  )
}

export function gameAround(ladder: Ladder, jitter: number) {
  const marks = marksOf(ladder.rule)
  const commands = ladder.axes.map((axis): fc.Arbitrary<Command> => {
    const own = marks.filter(([name]) => name === axis).map(([, mark]) => mark)
    const [least, most] = own.length > 0 ? [Math.min(...own), Math.max(...own)] : [0, 1]
    const room = Math.max(Math.abs(least), Math.abs(most)) || 1
    const values = fc.oneof(between(least - room, most + room, least), fc.constantFrom(least, ...own))
    return fc.oneof(
      values.map((jump) => ({ axis, jump })),
      values.map((sweep) => ({ axis, sweep })),
      fc.constantFrom(least, ...own).map((mark) => ({ axis, jitter: mark })),
    )
  })

  function createGame() {
    const thing = createSingleLevel(ladder)
    const values = Object.fromEntries(ladder.axes.map((axis) => [axis, 0]))
    let now = 0
    function step(dt: number, { held, frame, frames }: Moment<Command>): void {
      if (held && 'jump' in held) values[held.axis] = held.jump
      else if (held && 'sweep' in held) values[held.axis] += (held.sweep - values[held.axis]) / (frames - frame)
      else if (held) values[held.axis] = held.jitter * (1 + (frame % 2 === 0 ? -0.4 : 0.4) * jitter)
      now += dt
      thing.choose(values, now)
    }
    return { 'the thing': thing, step }
  }

  // A dwell or two must fit in a scene, whatever its length.
  const frameTimes = fc.constantFrom(0.1, 1 / 60, 0.25).map((share) => [share * Math.max(1, ladder.dwell)])
  return {
    createGame,
    options: { commands: fc.oneof(...commands), frameTimes, input: (moment: Moment<Command>) => moment },
  }
}
