import { type Game, GOAL } from '../sim/game'

export function statusOf({ score, sheep, race }: Game): string {
  const shorn = score()
  const { total, live, folded } = sheep.census()
  return `${shorn < GOAL ? `Shorn: ${shorn} of ${GOAL}` : `You won! ${GOAL} shorn`} in ${race.seconds.toFixed(1)} s
    ${total.toLocaleString('en')} sheep: ${live} live, ${folded} folded
    Arrows walk and Space shears, or drag.`
}
