// With `fit`, it fits the dice to full detail and prints the values for sim/dice.ts. With `check`, it holds them to law 12.
import { calibrate, checkFairness } from '@farfield/testing'
import { Command } from 'commander'
import { playRaid, type Raid } from './fairness'
import { DICE } from './sim/dice'

/** This player shoots down most of a squadron, which then re-forms. The fit never sees it. */
const DOGGED: Raid = { size: 400, seconds: 16, patience: 11 }

async function fit(): Promise<void> {
  const { summary } = await calibrate<Raid, 'exposure'>({
    play: playRaid,
    parameters: { exposure: 0.9 },
    scenarios: [
      { size: 100, seconds: 12 },
      { size: 400, seconds: 16 },
    ],
    heldOut: [DOGGED],
    watching: ['never', 'half'],
    fitOn: ['never'],
    runs: 150,
    fitRuns: 100,
    iterations: 3,
  })
  console.log(summary)
}

async function check({ tolerance }: { tolerance: number }): Promise<void> {
  const options = { play: playRaid, parameters: DICE, scenarios: [DOGGED], watching: ['never'], seed: 2 }
  console.log((await checkFairness({ ...options, tolerance })).summary)
}

const command = new Command()
command.command('fit').action(fit)
command.command('check').option('--tolerance <share>', 'the widest gap that passes', Number, 0.05).action(check)
await command.parseAsync()
