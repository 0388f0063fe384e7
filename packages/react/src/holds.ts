// The canvas is a React tree of its own, which commits later than the page. So a game lasts until both have let it go.
import { useEffect } from 'react'

interface Owned {
  holds: number
  dispose(): void
}

const owned = /* @__PURE__ */ new WeakMap<object, Owned>()

/** Returns the function that lets go. A game that `useGame` didn't make is left to whoever made it. */
function hold(game: object): () => void {
  const entry = owned.get(game)
  if (entry) entry.holds++
  // It waits for the other clean-ups of the same commit, and for StrictMode to take hold again.
  return () => queueMicrotask(() => entry && --entry.holds === 0 && entry.dispose())
}

/** Takes the first hold on a game, which is disposed when the last is let go. */
export function own(game: { dispose(): void }): () => void {
  owned.set(game, {
    holds: 0,
    dispose() {
      owned.delete(game)
      game.dispose()
    },
  })
  return hold(game)
}

export function useHold(game: object | null): void {
  useEffect(() => (game ? hold(game) : undefined), [game])
}
