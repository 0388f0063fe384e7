import { Crowd } from '@farfield/react'
import { columnsOf } from '@farfield/soa'
import { useFrame } from '@react-three/fiber'
import { useEffect } from 'react'
import { Sheep, Vitals } from '../sim/sheep'
import { SQUARE } from './square'

/** It uses the game while rendering, in frames and in a clean-up, each of which throws if the game is wrong or gone. */
export function Flock({ game, chain = SQUARE }) {
  columnsOf(game.tables.patients, Vitals)
  useFrame(() => game.population.inspect(0, Sheep) && game.hash())
  useEffect(() => () => void game.hash(), [game])

  function dress(figure, { table }) {
    const [health] = Object.values(columnsOf(table, Vitals))
    figure.color = health[figure.row] === 1 ? 0xff0000 : 0x00ff00
  }
  return <Crowd game={game} kind={Sheep} chain={chain} components={[Vitals]} dress={dress} />
}
