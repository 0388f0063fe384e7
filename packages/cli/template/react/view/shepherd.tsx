import { useFrame } from '@react-three/fiber'
import { useRef } from 'react'
import type { Group } from 'three'
import type { Game } from '../sim/game'
import { follow } from './follow'

/** The camera follows him, and so does the grass, which is the same everywhere. */
export function Shepherd({ game }: { game: Game }) {
  const player = useRef<Group>(null)
  useFrame(({ camera }) => {
    const { qx, qy, qz, qw } = game.view
    camera.quaternion.set(qx, qy, qz, qw)
    if (player.current) follow(game, player.current.position, camera.position)
  })

  return (
    <group ref={player}>
      <mesh position-y={1}>
        <capsuleGeometry args={[0.45, 1.1]} />
        <meshLambertMaterial color="#cb3f30" />
      </mesh>
      <mesh position-y={2.2}>
        <coneGeometry args={[0.8, 0.6]} />
        <meshLambertMaterial color="#e7cb59" />
      </mesh>
      <mesh rotation-x={-Math.PI / 2}>
        <planeGeometry args={[2000, 2000]} />
        <meshLambertMaterial color="#6fa24b" />
      </mesh>
    </group>
  )
}
