import type { View } from '@farfield/base'
import { useFrame } from '@react-three/fiber'
import { useHold } from './holds'
import { followCamera, PRIORITIES } from './use-view'

/** What `Step` takes. `input` returns this frame's input, and is required if the game's `step` takes one. */
export type StepProps<Input> = {
  /** The game to step. */
  game: { step(dt: number, input: Input): unknown }
  /** One of the game's views, which is made to see what the camera sees before each step. */
  view?: View
  /** Holds the game still, while the canvas goes on drawing. Default false. */
  isPaused?: boolean
} & (undefined extends Input ? { input?: () => NoInfer<Input> } : { input: () => NoInfer<Input> })

/** Steps a game at the start of each frame, with what `input` returns. The game outlasts what the canvas does with it. */
export function Step<Input>({ game, input, view, isPaused }: StepProps<Input>): null {
  useHold(game)
  useFrame((state, dt) => {
    if (isPaused) return
    if (view) followCamera(state, view)
    game.step(dt, input?.() as Input)
  }, PRIORITIES.step)
  return null
}
