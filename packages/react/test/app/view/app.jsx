import { Readout, Step, useGame } from '@farfield/react'
import { createGame } from '../sim/game'
import { Flock } from './flock'
import { Picture } from './picture'

export function App() {
  const game = useGame(createGame)
  if (!game) return null
  return (
    <>
      <Picture>
        <Step game={game} />
        <Flock game={game} />
      </Picture>
      <Readout read={() => `first view, ${game.rule}, score ${game.player.score}`} />
    </>
  )
}
