/** @jsxImportSource react */
// The camera, and the sun, sky and sea, which all go along with the player.
import { useFrame } from '@react-three/fiber'
import { type RefObject, useRef, useState } from 'react'
import {
  BackSide,
  Color,
  DataTexture,
  type DirectionalLight,
  Float32BufferAttribute,
  type Group,
  LinearFilter,
  LinearMipmapLinearFilter,
  RepeatWrapping,
  SphereGeometry,
} from 'three'
import type { Game } from '../sim/game'
import { WATER } from '../sim/quay'
import { shownPlaceOf } from './shown'

const [HAZE, ZENITH] = [new Color(0xf6dcc0), new Color(0x4c8cd0)]
const [SEA, RIPPLES, SHADOWED] = [640, 16, 48]

function createSky(): SphereGeometry {
  const sky = new SphereGeometry(285, 16, 32)
  const { position } = sky.attributes
  const colors = Array.from({ length: position.count }, (_, i) =>
    HAZE.clone()
      .lerp(ZENITH, Math.min(Math.max(position.getY(i) / 130, 0), 1) ** 0.7)
      .toArray(),
  )
  return sky.setAttribute('color', new Float32BufferAttribute(colors.flat(), 3))
}

function createRipples(): DataTexture {
  const pixels = Uint8Array.from({ length: 4 * 64 * 64 }, (_, at) => {
    const [u, v] = [(at >> 2) % 64, at >> 8].map((cell) => (2 * Math.PI * cell) / 64)
    return 205 + 50 * Math.sin(5 * v + 2 * Math.sin(2 * u + v)) * Math.sin(3 * u + Math.sin(2 * v))
  })
  const ripples = new DataTexture(pixels, 64, 64)
  ripples.repeat.setScalar(SEA / RIPPLES)
  const filters = { magFilter: LinearFilter, minFilter: LinearMipmapLinearFilter, generateMipmaps: true }
  return Object.assign(ripples, { ...filters, wrapS: RepeatWrapping, wrapT: RepeatWrapping, needsUpdate: true })
}

export interface SceneProps {
  game: Game
  sun: RefObject<DirectionalLight | null>
}

export function Weather({ game, sun }: SceneProps) {
  const [[sky, ripples]] = useState(() => [createSky(), createRipples()] as const)
  const around = useRef<Group>(null)

  useFrame(({ camera }) => {
    const { x, y, z } = shownPlaceOf(game)
    const [right, back] = [Math.sin(game.player.yaw), Math.cos(game.player.yaw)]
    camera.position.set(Math.max(x + 8 * right, -25), y + 5.2, z + 8 * back)
    camera.lookAt(x - 6 * right, y + 1.9, z - 6 * back)
    // In whole repeats of the ripples, so that neither they nor the shadows' edges crawl.
    const [midX, midZ] = [x - 20 * right, z - 20 * back].map((value) => RIPPLES * Math.round(value / RIPPLES))
    around.current?.position.set(midX, 0, midZ)
    sun.current?.target.position.set(midX, 0, midZ)
    sun.current?.target.updateMatrixWorld()
    ripples.offset.x = (game.scheduler.time.displayed / 40) % 1
  })

  return (
    <>
      <fog attach="fog" args={[HAZE, 50, 280]} />
      <color attach="background" args={[HAZE]} />
      <hemisphereLight args={[0xc8dcff, 0xc8a888, 1.8]} />
      <group ref={around}>
        <directionalLight
          ref={sun}
          color={0xffe2b8}
          intensity={2.8}
          position={[-42, 52, 14]}
          castShadow
          shadow-mapSize={[2048, 2048]}
          shadow-normalBias={0.08}
        >
          <orthographicCamera attach="shadow-camera" args={[-SHADOWED, SHADOWED, SHADOWED, -SHADOWED, 1, 170]} />
        </directionalLight>
        <mesh geometry={sky} renderOrder={-1}>
          <meshBasicMaterial vertexColors side={BackSide} fog={false} toneMapped={false} depthWrite={false} />
        </mesh>
        <mesh rotation-x={-Math.PI / 2} position-y={WATER} receiveShadow>
          <planeGeometry args={[SEA, SEA]} />
          <meshPhongMaterial color={0x2c88a0} map={ripples} shininess={60} />
        </mesh>
      </group>
    </>
  )
}
