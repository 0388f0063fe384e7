import { Crowd, Readout, Step, useGame } from '@farfield/react'
import { Canvas } from '@react-three/fiber'
import { useState } from 'react'
import { createGame } from '../sim/game'
import { createControls } from './controls'
import { dress, FLOCKS } from './flocks'
import { Inspector } from './inspector'
import { Shepherd } from './shepherd'
import { statusOf } from './status'

const SKY = '#b9d3ea'

export function App() {
  const game = useGame(createGame)
  const [controls] = useState(createControls)
  if (!game) return null
  const { near, far } = game.view

  return (
    <>
      <div id="picture" ref={(picture) => (picture ? controls.listen(picture) : undefined)}>
        <Canvas flat camera={{ fov: 60, near, far }}>
          <color attach="background" args={[SKY]} />
          <fog attach="fog" args={[SKY, 40, 200]} />
          <hemisphereLight args={['white', '#607050', 1.5]} />
          <directionalLight position={[1, 3, 2]} intensity={2} />
          <Step game={game} input={controls.read} />
          <Crowd game={game} {...FLOCKS} dress={dress} />
          <Shepherd game={game} />
          <Inspector game={game} />
        </Canvas>
      </div>
      <header>
        <h1>{document.title}</h1>
        <p>
          <Readout read={() => statusOf(game)} />
        </p>
      </header>
    </>
  )
}
