/** @jsxImportSource react */
import { addInspector } from '@farfield/devtools'
import { Step, useGame, useView } from '@farfield/react'
import { Canvas } from '@react-three/fiber'
import { StrictMode, useEffect, useRef } from 'react'
import { createPortal } from 'react-dom'
import { createRoot } from 'react-dom/client'
import type { DirectionalLight } from 'three'
import { element } from '../../shared/page'
import { createShell, toUnit } from '../../shared/shell'
import { createGame, type Game } from '../sim/game'
import type { Input } from '../sim/player'
import { Crowds } from './crowds'
import { Figures } from './figures'
import { Weather } from './weather'

const shell = createShell({ hasStick: true })
let wantsFerry = false
element('ferry').onclick = () => {
  wantsFerry = true
}

function readInput(): Input {
  const ferries = wantsFerry
  wantsFerry = false
  const [ahead, turn] = [shell.ahead() + shell.stick.y, shell.across() + shell.stick.x].map(toUnit)
  return { ahead, turn, bowls: shell.wasDown('Space'), ferries }
}

function Inspector({ game }: { game: Game }) {
  const camera = useView()
  useEffect(() => {
    const inspector = addInspector({ ...game, camera })
    return () => inspector.dispose()
  }, [game, camera])
  return null
}

function Harbour() {
  const game = useGame(createGame)
  const sun = useRef<DirectionalLight>(null)
  if (!game) return null
  return (
    <>
      <Canvas shadows="percentage" camera={{ fov: 55, near: 0.5, far: 330 }}>
        <Step game={game} input={readInput} />
        <Weather game={game} sun={sun} />
        <Crowds game={game} sun={sun} />
        <Inspector game={game} />
      </Canvas>
      {createPortal(<Figures game={game} />, element('figures'))}
    </>
  )
}

createRoot(element('scene')).render(
  <StrictMode>
    <Harbour />
  </StrictMode>,
)
