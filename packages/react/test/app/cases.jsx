// Trees that the tests mount by name, each in StrictMode.
import { Crowd, Readout, Step, useGame, useModel, useReadout, useView } from '@farfield/react'
import { useFrame } from '@react-three/fiber'
import { Activity, Component, StrictMode, Suspense, use, useRef } from 'react'
import { flushSync } from 'react-dom'
import { createRoot } from 'react-dom/client'
import { DoubleSide } from 'three'
import { createGame } from './sim/game'
import { Flock } from './view/flock'
import { Picture } from './view/picture'
import { SQUARE } from './view/square'

class Boundary extends Component {
  state = {}
  static getDerivedStateFromError = (error) => ({ error })
  render = () => (this.state.error ? <output>{this.state.error.message}</output> : this.props.children)
}

const BOTH_SIDES = { onMaterial: (made) => Object.assign(made, { shadowSide: DoubleSide }) }

const Wait = ({ promise }) => promise && use(promise)

function Bare({ level, create = createGame, promise }) {
  useGame(() => create(), [level])
  return <Wait promise={promise} />
}

function Scene({ level, isPaused, shadows, children }) {
  const game = useGame(createGame, [level])
  if (!game) return null
  return (
    <Picture shadows={shadows}>
      <Step game={game} input={() => 'pressed'} view={game.view} isPaused={isPaused} />
      {children(game)}
    </Picture>
  )
}

function Rig() {
  window.view = useView()
  useFrame(({ camera, gl }) => {
    window.gl = gl
    camera.position.x = window.cameraX ?? 0
  })
}

const Model = ({ game, url }) => <Flock game={game} chain={useModel(url)} />

/** The camera is past the sheep, and sees only a wall with their shadows. */
function Wall({ game, hasLight }) {
  const sun = useRef(null)
  useFrame(({ camera }) => {
    camera.position.z = -6
  })
  return (
    <>
      <directionalLight ref={sun} castShadow position={[0, 0, 1]} intensity={9} shadow-mapSize={[64, 64]} />
      <mesh receiveShadow position-z={-11}>
        <planeGeometry args={[20, 20]} />
        <meshLambertMaterial color="blue" />
      </mesh>
      <Crowd game={game} chain={SQUARE} castShadow light={hasLight ? sun : undefined} painter={BOTH_SIDES} />
    </>
  )
}

/** Hides what is wholly to one side of the view that it was last shown, and nothing before that. */
function Blinkered({ game, side }) {
  const hider = side && {
    eye: Number.NaN,
    hidesSphere: (x, _y, _z, radius) => side * (x - hider.eye) > radius,
    hidesBox: () => false,
  }
  return (
    <Crowd
      game={game}
      chain={SQUARE}
      hider={hider}
      onFrame={(_, view) => hider && Object.assign(hider, { eye: view.x })}
      painter={{ onMesh: (mesh) => window.meshes.push(mesh) }}
      dress={(figure) => Object.assign(figure, { color: 0x00ff00 })}
    />
  )
}

function Hud({ game }) {
  window.renders = (window.renders ?? 0) + 1
  const hasWon = useReadout(() => game.player.score >= 10)
  return <Readout id="hud" read={() => `${hasWon ? 'won' : 'playing'} <b>${game.player.score}</b>`} />
}

function Scored() {
  const game = useGame(createGame)
  return game && [<Picture key="picture" />, <Hud key="hud" game={game} />]
}

const TREES = {
  nothing: () => null,
  bare: ({ key, level, mode = 'visible', isWaiting }) => (
    <Activity mode={mode}>
      <Suspense>
        <Bare key={key} level={level} promise={isWaiting && NEVER} />
      </Suspense>
    </Activity>
  ),
  promised: () => <Bare create={async () => {}} />,
  flock: ({ isWaiting, ...props }) => (
    <Scene {...props}>
      {(game) => (
        <Suspense>
          <Flock game={game} />
          <Rig />
          <Wait promise={isWaiting && NEVER} />
        </Suspense>
      )}
    </Scene>
  ),
  inline: ({ color, scale }) => (
    <Scene>
      {(game) => (
        <group position-x={500}>
          <Crowd
            game={game}
            chain={[SQUARE]}
            columns={['soot']}
            marks={{ pixels: 1, dress() {} }}
            scale={scale}
            painter={{ onMesh: (mesh) => window.meshes.push(mesh) }}
            dress={(figure) => Object.assign(figure, { color })}
          />
        </group>
      )}
    </Scene>
  ),
  model: ({ url }) => <Scene>{(game) => <Model game={game} url={url} />}</Scene>,
  wall: (props) => <Scene shadows="basic">{(game) => <Wall game={game} {...props} />}</Scene>,
  blinkered: (props) => <Scene>{(game) => <Blinkered game={game} {...props} />}</Scene>,
  scored: () => <Scored />,
}

const NEVER = new Promise(() => {})
const root = createRoot(document.querySelector('main'), { onCaughtError() {} })

window.meshes = []
window.show = (name, props = {}) =>
  flushSync(() =>
    root.render(
      <StrictMode>
        <Boundary key={name}>
          <Suspense>{TREES[name](props)}</Suspense>
        </Boundary>
      </StrictMode>,
    ),
  )
