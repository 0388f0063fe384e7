// Players who walk to and fro across the border.
import { answerParent } from '../test/answer.js'
import { startPlayer } from '../test/player.js'

const { url, count } = JSON.parse(process.argv[2])
const players = Array.from({ length: count }, () => ({ ...startPlayer({ url }), east: 1, avatars: new Set() }))
let isResting = false

setInterval(() => {
  for (const [i, player] of players.entries()) {
    const { replica } = player
    if (replica.status !== 'playing' || replica.avatar < 0) continue
    const { x } = replica.motion
    if (Math.abs(x) > 12 + 2 * i) player.east = -Math.sign(x)
    replica.steer({ east: isResting ? 0 : player.east })
    player.avatars.add(replica.population.textOf(replica.avatar))
  }
}, 50)

answerParent(null, {
  playing: () => players.filter(({ replica }) => replica.status === 'playing').length,
  avatars: () => players.map(({ avatars }) => [...avatars]),
  rest(rests = true) {
    isResting = rests
  },
})
