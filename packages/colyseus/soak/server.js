// A server process for the soak. It tells its parent of each hand-over, and of how much has been played.
import { serve } from '@farfield/colyseus'
import { answerParent } from '../test/answer.js'
import { chestAt, coinsAt, fill, map, setUpRegion } from '../test/game.js'

const { maxLoss, ...options } = JSON.parse(process.argv[2])
const TRADERS = 6
const tell = (news) => process.send({ news })
const traffic = { isResting: false }

function createGame(region) {
  const setup = setUpRegion(region, TRADERS, traffic)
  const { population, addSystem } = setup.game
  // One chest, far from the border, gets a coin in each step. What it lacks after a crash is the play that was lost.
  const x = region === 'west' ? -150 : 150
  let [isFirst, handedOver] = [true, 0]
  addSystem(function play() {
    tell({ region, coins: coinsAt(population, x), isFirst })
    isFirst = false
    if (!traffic.isResting) population.send(chestAt(population, x), fill)
    const total = server?.regions.get(region)?.metrics.handedOver ?? 0
    if (total > handedOver) tell({ region, handOver: 'departure' })
    handedOver = total
  })
  return {
    ...setup,
    maxLoss,
    accepts(thing) {
      tell({ region, handOver: population.textOf(thing).match(/merchant|caravan|hero|$/)[0] })
      return true
    },
  }
}

let server
server = await serve({ map, ...options, createGame, onError: (error) => tell({ error: error.message }) })
const ofEach = (read) => Object.fromEntries([...server.regions].map(([name, region]) => [name, read(region)]))

answerParent(server.url, {
  metrics: () => ofEach((region) => region.metrics),
  commit: () => Promise.all([...server.regions.values()].map((region) => region.commit())),
  rest(isResting = true) {
    traffic.isResting = isResting
  },
  audit: () =>
    ofEach((region) => {
      const audit = region.audit()
      const { population } = region
      const coinsOf = (text) => {
        const thing = population.referenceTo(text)
        return (population.inspect(thing) ?? population.group(thing)).kept.coins
      }
      const purses = audit.things.map((text) => [text, coinsOf(text)])
      return { ...audit, purses, played: coinsAt(population, region.name === 'west' ? -150 : 150) - 10 }
    }),
})
