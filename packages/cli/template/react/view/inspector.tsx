import { addInspector } from '@farfield/devtools'
import { useView } from '@farfield/react'
import { useEffect } from 'react'
import type { Game } from '../sim/game'

export function Inspector({ game }: { game: Game }) {
  const camera = useView()
  useEffect(() => addInspector({ ...game, camera }).dispose, [game, camera])
  return null
}
