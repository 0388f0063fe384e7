/** @jsxImportSource react */
// Each kind of leaf is one Crowd, whether it is animated or not, and whether or not it has a body just now.
import type { Figure } from '@farfield/crowd'
import { Crowd } from '@farfield/react'
import { GAITS } from '../../shared/humanoid'
import { Ball, Crate } from '../sim/cargo'
import { Docker } from '../sim/dockers'
import { Section } from '../sim/quay'
import { BALL, CRATE, PEOPLE, SKIPPER } from './models'
import { SECTIONS } from './scenery'
import { shownPlaceOf } from './shown'
import type { SceneProps } from './weather'

const WOODS = [0xe0b070, 0xd49a58, 0xf0c888, 0xc08850, 0xe0b070, 0xd06048, 0x5f9ea8, 0xe8d8b0]
const SHIRTS = [0xe8e0d0, 0x4878b0, 0xc85040, 0x508868, 0x9070a0]
const BODIES = [...PEOPLE, SKIPPER]

/** Each `salt` reads other digits of the leaf's phase. */
const indexIn = ({ length }: readonly unknown[], { phase }: Figure, salt = 1): number =>
  Math.floor(phase * salt * length) % length

function dressCrate(figure: Figure): void {
  figure.color = WOODS[indexIn(WOODS, figure)]
}

function dressSection(figure: Figure): void {
  figure.model = indexIn(SECTIONS, figure)
}

export function Crowds({ game, sun }: SceneProps) {
  function dressPerson(figure: Figure): void {
    if (figure.row < 0) {
      figure.model = PEOPLE.length
      figure.yaw = game.player.yaw
      return
    }
    figure.model = indexIn(PEOPLE, figure)
    figure.color = SHIRTS[indexIn(SHIRTS, figure, 31)]
    const fall = game.knockDowns.fallen.find(({ docker }) => docker === figure.reference)
    if (fall) Object.assign(figure, { clip: 'fall', startedAt: fall.at })
    else if (figure.pace < 0.1) figure.clip = 'sort'
  }

  return (
    <>
      <Crowd
        game={game}
        kind={Section}
        chain={SECTIONS}
        dress={dressSection}
        light={sun}
        receiveShadow
        capacity={100}
      />
      <Crowd game={game} kind={Crate} chain={CRATE} dress={dressCrate} light={sun} receiveShadow capacity={10_000} />
      <Crowd game={game} kind={Ball} chain={BALL} light={sun} receiveShadow capacity={100} />
      <Crowd
        game={game}
        kind={Docker}
        chain={BODIES}
        gaits={GAITS}
        dress={dressPerson}
        light={sun}
        receiveShadow
        capacity={2000}
        onFrame={(crowd) => {
          const { x, y, z } = shownPlaceOf(game)
          crowd.add(0, x, y, z)
        }}
      />
    </>
  )
}
