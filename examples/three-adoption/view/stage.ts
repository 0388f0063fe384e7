import type { Inspected } from '@farfield/devtools'
import type { PerspectiveCamera, Scene } from 'three'
import type { Game, GameOptions } from '../sim/rules'

export interface Stage {
  readonly game: Game
  /** What it has for the inspector, besides the game. */
  readonly parts?: Inspected & Record<string, object>
  /** Brings the scene's sheep up to date, for a viewport `height` pixels tall. */
  show(camera: PerspectiveCamera, height: number): void
  dispose(): void
}

export type CreateStage = (scene: Scene, options: GameOptions) => Stage
