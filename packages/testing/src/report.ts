import { type Situations, titleOf, type Violation } from './laws'
import { type Story, tellScene } from './story'
import { short } from './text'

/** What a check that passed has put to the test. */
export interface Report {
  /** Pass this as `seed` to play the same stories again. */
  readonly seed: number
  /** How many stories were played. */
  readonly runs: number
  /** By law, how often each situation that could have broken it was met. */
  readonly situations: Situations
  /** The situations as text, a line for each law. */
  readonly summary: string
}

export const summarise = (situations: Situations): string =>
  Object.entries(situations)
    .map(([law, counts]) => {
      const met = Object.entries(counts).map(([situation, count]) => `${situation} (${count})`)
      return `${titleOf(law)}: ${met.join(', ') || 'never exercised'}`
    })
    .join('\n')

export function tellFailure(
  violation: Violation,
  story: Story<unknown>,
  replay: { seed: number; path?: string },
): string {
  const { law, thing, problem, scene, aside, step, seconds } = violation
  return [
    `${titleOf(law)} is broken by ${thing} at step ${step} (${short(seconds)} s): ${problem.replace(/\.$/, '')}.`,
    `In a game with seed ${story.seed}:`,
    ...story.scenes.slice(0, scene + 1).map((each, i) => `  ${i + 1}. ${tellScene(each)}`),
    ...(aside ? [`  Then ${aside}.`] : []),
    `To replay it, pass { seed: ${replay.seed}, path: '${replay.path}' }.`,
  ].join('\n')
}
