import { type Game, type GameSettings, type Subjects, subjectsOf } from './game'
import type { Referee } from './laws'
import type { LawOptions } from './options'
import type { Moment, Story } from './story'

export type AnyGame = Game<unknown>

/** One story, and all that is needed to play it as often as the laws require. */
export interface Trial {
  readonly createGame: (settings: GameSettings) => AnyGame | Promise<AnyGame>
  readonly options: LawOptions<AnyGame, unknown, unknown>
  readonly story: Story<unknown>
  readonly referee: Referee
  /** The games that were made, to be disposed at the end. */
  readonly games: AnyGame[]
}

/** One game, and the clock that it has reached. */
export class Playthrough {
  readonly subjects: Subjects
  readonly clock: Referee['clock']

  private constructor(
    private readonly trial: Trial,
    readonly game: AnyGame,
  ) {
    this.subjects = subjectsOf(game)
    this.clock = this.subjects.scheduler?.time ?? { now: 0, steps: 0 }
    trial.referee.clock = this.clock
  }

  static async start(trial: Trial, settings: Partial<GameSettings> = {}): Promise<Playthrough> {
    const game = await trial.createGame({ ...trial.options.settings, seed: trial.story.seed, ...settings })
    trial.games.push(game)
    return new Playthrough(trial, game)
  }

  /** Of one fixed step. */
  get dt(): number {
    return this.subjects.scheduler?.time.dt ?? 1 / 60
  }

  async play(moment: Moment<unknown>): Promise<void> {
    const { options, referee } = this.trial
    referee.clock = this.clock
    if (!this.subjects.scheduler) {
      this.clock.now += moment.dt
      this.clock.steps++
    }
    await this.game.step(moment.dt, options.input ? options.input(moment, this.game) : moment.command)
  }
}

/** Calls `frame` for each moment and `afterScene` for each scene, until a law is broken. */
export async function playScenes(
  { referee }: Trial,
  scenes: readonly (readonly Moment<unknown>[])[],
  frame: (moment: Moment<unknown>) => Promise<void>,
  afterScene?: (scene: number) => unknown,
): Promise<void> {
  for (const [scene, moments] of scenes.entries()) {
    referee.scene = scene
    for (const moment of moments) {
      if (referee.violation) return
      await frame(moment)
    }
    if (!referee.violation) await afterScene?.(scene)
  }
}
