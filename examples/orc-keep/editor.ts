// `farfield edit examples/orc-keep` runs this for Play.
import type { Play } from '@farfield/devtools/editor'
import { startGame } from './view/start'

export const play: Play = ({ library, layout }) => startGame(library, layout)
