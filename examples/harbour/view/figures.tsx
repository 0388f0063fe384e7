/** @jsxImportSource react */
import { Readout } from '@farfield/react'
import { Fragment, useState } from 'react'
import type { Game } from '../sim/game'

const FIGURES: [id: string, label: string, read: (game: Game) => number][] = [
  ['implicit', 'Implicit', ({ population }) => population.census().implicit],
  ['folded', 'Folded', ({ population }) => population.census().folded],
  ['bodies', 'Bodies', ({ physics }) => physics.census().bodies],
  ['awake', 'Awake', ({ physics }) => physics.census().awake],
  ['stored', 'Bytes stored', ({ population }) => population.census().mementoBytes],
  ['distance', 'Metres along', ({ player }) => Math.round(Math.abs(player.z))],
]

export function Figures({ game }: { game: Game }) {
  const [saved, setSaved] = useState<Uint8Array>()
  return (
    <>
      <dl>
        {FIGURES.map(([id, label, read]) => (
          <Fragment key={id}>
            <dt>{label}</dt>
            <dd id={id}>
              <Readout read={() => read(game).toLocaleString('en')} />
            </dd>
          </Fragment>
        ))}
      </dl>
      <div className="row">
        <button id="save" type="button" onClick={() => setSaved(game.save())}>
          Save
        </button>
        <button id="load" type="button" disabled={!saved} onClick={() => saved && game.load(saved)}>
          Load
        </button>
      </div>
    </>
  )
}
