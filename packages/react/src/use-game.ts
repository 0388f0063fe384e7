import { useEffect, useInsertionEffect, useMemo, useReducer, useState } from 'react'
import { useHold } from './holds'
import { type OwnedGame, Owner } from './owner'

/**
 * Makes a game when the component mounts, and disposes it when it unmounts. It gives null until then, since React may
 * throw a render away. A change to one of `inputs` starts a fresh game. A hot reload keeps the game's state.
 */
export function useGame<Game extends OwnedGame>(create: () => Game, inputs: readonly unknown[] = []): Game | null {
  const [owner] = useState(() => new Owner<Game>())
  const [, render] = useReducer((renders: number) => renders + 1, 0)

  // Only a hot reload runs this again. It happens while rendering, so that edited views never meet the old game.
  // biome-ignore lint/correctness/useExhaustiveDependencies: An inline `create` is new on every render.
  useMemo(() => owner.refresh(create), [owner])
  const { game } = owner

  // Unlike other effects, this one is not undone by StrictMode, Suspense or a hidden Activity.
  useInsertionEffect(() => owner.mount(), [owner])
  useHold(game)
  useEffect(() => {
    owner.start(create, inputs)
    if (owner.game !== game) render()
  })
  return game
}
